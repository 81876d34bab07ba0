/** The folders of src/. Each imports only from those before it. */
const folders = [
  "diagnostics",
  "dice",
  "formula",
  "ruleset",
  "character",
  "procedures",
  "analysis",
  "source",
  "documents",
  "pdf",
  "browser",
  "project",
  "web",
  "cli",
  "api",
];

const within = (names) => `^src/(${names.join("|")})/`;
const portable = within(folders.slice(0, folders.indexOf("pdf") + 1));

const forbidden = [
  ...folders.slice(0, -1).map((folder, at) => ({
    name: `${folder}-imports-only-from-above`,
    from: { path: within([folder]) },
    to: { path: within(folders.slice(at + 1)) },
  })),
  {
    name: "folder-has-no-place-in-the-order",
    from: {},
    to: { path: "^src/[^/]+/", pathNot: within(folders) },
  },
  {
    name: "no-node-down-to-pdf",
    comment: "The same code has to run in a web page.",
    from: { path: portable },
    to: { dependencyTypes: ["core"] },
  },
  {
    name: "no-puppeteer-down-to-pdf",
    from: { path: portable },
    to: { path: "node_modules/(puppeteer-core|@puppeteer)/" },
  },
  {
    name: "pdf-lib-only-inside-pdf",
    comment: "It is no longer maintained, and may need replacing.",
    from: { pathNot: "^src/pdf/" },
    to: { path: "node_modules/pdf-lib/" },
  },
  {
    name: "fontkit-only-inside-pdf",
    comment: "The same holds for pdf-lib's own packages. One file loads fontkit late, which takes Node.",
    from: { pathNot: "^src/(pdf/|project/design/font-file[.]ts$)" },
    to: { path: "node_modules/@pdf-lib/" },
  },
  {
    name: "no-cycles",
    comment: "Types may refer to each other, since their imports are gone by run time.",
    from: {},
    to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } },
  },
  {
    name: "no-development-dependencies",
    comment: "An installed copy does not have them.",
    from: {},
    to: { dependencyTypes: ["npm-dev", "npm-no-pkg"], dependencyTypesNot: ["type-only"] },
  },
];

export default {
  forbidden: forbidden.map((rule) => ({ severity: "error", ...rule })),
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};
