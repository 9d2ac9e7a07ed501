const { existsSync, readdirSync } = require('node:fs');
const { join } = require('node:path');

const packages = join(__dirname, 'packages');
const names = readdirSync(packages)
  .map((folder) => join(packages, folder, 'package.json'))
  .filter(existsSync)
  .map((file) => require(file).name);

module.exports = {
  hooks: {
    /**
     * Scripts, examples and tests import our packages. The root's package.json cannot list them: npm reads it for an
     * install from git, and stops at `workspace:`.
     */
    readPackage(manifest) {
      if (manifest.name !== 'headrace' || !manifest.private) return manifest;
      const ours = Object.fromEntries(names.map((name) => [name, 'workspace:*']));
      return { ...manifest, devDependencies: { ...manifest.devDependencies, ...ours } };
    },

    /** Leaves out what has a meaning only in this repository. */
    beforePacking({ exports, scripts: _scripts, devDependencies: _devDependencies, ...manifest }, folder) {
      if (!exports || manifest.private) return { ...manifest, exports };
      const hasSubpaths = readdirSync(join(folder, 'src')).some((name) =>
        existsSync(join(folder, 'src', name, 'index.ts')),
      );
      const kept = Object.entries(exports).filter(([path]) => path !== './*' || hasSubpaths);
      return {
        ...manifest,
        exports: Object.fromEntries(kept.map(([path, { types, default: code }]) => [path, { types, default: code }])),
      };
    },
  },
};
