import { defineConfig } from 'vitest/config';

const conditions = ['@headrace/source', 'node'];
const integration = '**/*.integration.test.ts';
const exclude = ['**/node_modules/**', '**/dist/**'];

export default defineConfig({
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  test: {
    env: { TZ: 'UTC' },
    // Loading the engine once for each worker, not for each file, more than halves the run.
    isolate: false,
    // The default leaves a core free, and tests of servers mostly wait.
    maxWorkers: '100%',
    setupFiles: 'test/setup.ts',
    testTimeout: 60_000,
    hookTimeout: 300_000,
    projects: [
      { extends: true, test: { name: 'unit', include: ['**/*.test.ts'], exclude: [...exclude, integration] } },
      { extends: true, test: { name: 'integration', include: [integration], exclude, testTimeout: 180_000 } },
    ],
  },
});
