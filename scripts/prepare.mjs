// Runs after an install. Under pnpm it builds. Under npm, which is how an install from git comes, it builds with pnpm
// and then makes the root a package that stands alone.
import { execSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';

if (process.env.npm_config_user_agent?.startsWith('pnpm/')) {
  execSync('pnpm build', { stdio: 'inherit' });
} else {
  // What npm was told about its own install, such as --global, must not reach the one below.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^npm_config_(global|prefix|location|force|user_agent)$/i.test(name),
  );
  if (!existsSync('node_modules/.modules.yaml')) rmSync('node_modules', { recursive: true, force: true });
  execSync('node scripts/with-pnpm.mjs script scripts/stage-packages.ts', {
    stdio: 'inherit',
    env: { ...Object.fromEntries(inherited), CI: 'true' },
  });
}
