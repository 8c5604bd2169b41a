import type { Command } from "commander";
import { resolveSetup } from "../config/setup";
import { checkTrend, openFindings } from "../operations/trend";
import { json } from "../report/json";
import { trendText } from "../report/trend-text";
import { define, toNumber } from "./command";
import { print } from "./output";

export function addTrend(program: Command): void {
  const command = program
    .command("trend")
    .description("say whether each check catches more or less than before")
    .option("--days <n>", "the length of each period; 7 by default", toNumber)
    .option("--suite <name>", "only this suite")
    .option("--now <time>", "end the current period on this day");
  define(command, {
    example: "supervise trend --days 14 --format html > trend.html",
    formats: ["text", "json", "html"],
    async run({ options, locations, format }) {
      const trend = checkTrend(options, locations);
      if (format === "html") {
        const { trendHtml } = await import("../report/trend-html");
        await print(trendHtml(trend, openFindings(options, locations), resolveSetup(locations).zone));
      } else await print(format === "json" ? json(trend) : trendText(trend));
      return 0;
    },
  });
}
