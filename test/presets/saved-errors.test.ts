import { expect, test } from "vitest";
import { readExecutionError, readJsonError } from "../../src/source/presets/saved-errors";

test.each([
  ["Channel disabled", "Channel disabled"],
  ['"Rate limited"', "Rate limited"],
  ['["Too long", "No media"]', "Too long; No media"],
  ['{"message": "Forbidden"}', "Forbidden"],
  ['{"title": "Forbidden", "status": 403}', '{"title":"Forbidden","status":403}'],
  ['{"message": "cut sh', '{"message": "cut sh'],
])("the saved error %s reads as %s", (saved, text) => {
  expect(readJsonError(saved)).toBe(text);
});

test.each([
  ["a message of digits", '[{"resultData":"1"},{"error":"2"},{"message":"3"},"1"]', "1"],
  ["a repeated message", '[{"resultData":"1"},{"error":"2"},{"message":"3","description":"3"},"No"]', "No"],
  ["a null description", '[{"resultData":"1"},{"error":"2"},{"message":"3","description":null},"No"]', "No"],
  [
    "an error only among its items",
    '[{"resultData":"1"},{"runData":"2"},{"error":"3"},{"message":"4"},"No"]',
    null,
  ],
  ["its end cut off", '[{"resultData":"1"},{"err', null],
  ["another shape", '{"resultData":{}}', null],
])("an execution's data with %s", (_name, saved, text) => {
  expect(readExecutionError(saved)).toBe(text);
});
