import Database from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { recognise } from "../../src/init/recognise";
import { readCatalogue } from "../../src/source/sqlite/catalogue";
import { workspace } from "../support/workspace";

const PRESETS = {
  relay: { engines: ["sqlite"], tables: { outbox: ["dueAt"], outlets: [] }, mappings: () => ({}) },
};
const WHOLE = "CREATE TABLE outbox (id, dueAt); CREATE TABLE outlets (id)";

test.each([
  ["all its tables and columns", "sqlite", WHOLE, "relay"],
  ["another engine", "mysql", WHOLE, undefined],
  ["a table missing", "sqlite", "CREATE TABLE outbox (id, dueAt)", undefined],
  ["a column missing", "sqlite", "CREATE TABLE outbox (id); CREATE TABLE outlets (id)", undefined],
])("recognising a preset with %s", (_name, engine, schema, preset) => {
  const db = new Database(workspace({ schema }).path("app.db"));
  onTestFinished(() => void db.close());
  expect(recognise(PRESETS, engine, readCatalogue(db))).toBe(preset);
});
