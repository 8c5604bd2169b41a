import type { Command } from "commander";
import { json } from "../report/json";
import { define, toNumber, withLabelFilters } from "./command";
import { print } from "./output";

export function addTrend(program: Command): void {
  const command = withLabelFilters(program.command("trend"))
    .description("say whether each check catches more or less than before")
    .option("--days <n>", "the length of each period; 7 by default", toNumber)
    .option("--suite <name>", "only this suite")
    .option("--now <time>", "end the current period on this day");
  define(command, {
    example: "supervise trend --days 14 --format html > trend.html",
    formats: ["text", "json", "html"],
    async run(call) {
      const { checkTrend } = await import("../operations/trend");
      const { trendText } = await import("../report/trend-text");
      const render = call.format === "json" ? json : trendText;
      await print(
        call.format === "html"
          ? (await import("./page")).renderPage(call)
          : render(checkTrend(call.options, call.locations)),
      );
      return 0;
    },
  });
}
