// In the CLI's bundle this stands in for `bindings`, with which better-sqlite3 would search for its addon.
module.exports = (): unknown => require("better-sqlite3/build/Release/better_sqlite3.node");
