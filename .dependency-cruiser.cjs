/** The layers of docs/architecture.md, top first. A package imports only from layers below its own. */
const layers = [
  ['apps/[^/]+'],
  ['packages/testing', 'packages/operations', 'packages/registry', 'packages/extension-tools'],
  ['packages/headrace'],
  ['packages/engine', 'packages/pipeline', 'packages/extension-client', 'packages/registry-client'],
  ['packages/standard-processors', 'packages/bundle-[^/]+'],
  ['packages/flow', 'packages/config', 'packages/records'],
  ['packages/sdk'],
  ['packages/expression'],
  ['packages/java-compat'],
];
const anyOf = (folders) => `^(${folders.join('|')})/`;

module.exports = {
  forbidden: [
    ...layers.map((layer, index) => ({
      name: `layer-${index + 1}`,
      severity: 'error',
      from: { path: anyOf(layer) },
      to: { path: anyOf(layers.slice(0, index + 1).flat()), pathNot: '^$1/' },
    })),
    {
      name: 'components-use-the-public-api',
      severity: 'error',
      from: { path: anyOf(layers[4]) },
      to: { path: '^packages/(flow|config)/' },
    },
    {
      name: 'registry-runs-without-the-engine',
      severity: 'error',
      from: { path: '^(packages/registry|apps/registry-server)/' },
      to: { path: '^packages/(engine|headrace)/' },
    },
    { name: 'unresolved', severity: 'error', from: {}, to: { couldNotResolve: true, path: '^(\\.|@headrace/)' } },
  ],
  options: {
    exclude: '\\.test\\.ts$|/(dist|test|fixtures|templates|assets|node_modules)/',
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['@headrace/source', 'import', 'default'] },
  },
};
