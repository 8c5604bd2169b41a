import type { Command } from "commander";
import { resolveSetup } from "../config/setup";
import { json } from "../report/json";
import { define } from "./command";
import { print } from "./output";

export function addShow(program: Command): void {
  const command = program
    .command("show")
    .description("tell one target's story, and print its row")
    .argument("<target>", "as a report prints it, like post/91");
  define(command, {
    example: "supervise show post/91",
    formats: ["text", "json"],
    async run({ args: [target = ""], locations, format }) {
      const { show } = await import("../operations/show");
      const story = await show({ target }, locations);
      const { storyText } = await import("../report/story");
      await print(format === "json" ? json(story) : storyText(story, resolveSetup(locations).zone));
      return 0;
    },
  });
}
