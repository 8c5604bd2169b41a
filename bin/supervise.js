#!/usr/bin/env node
// The cache holds code, so it stays with the package: the default folder is one that any user can write.
require("node:module").enableCompileCache?.(`${__dirname}/../node_modules/.cache/compiled`);
require("../dist/cli.js").main(process.argv.slice(2));
