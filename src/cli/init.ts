import type { Command } from "commander";
import { invalid } from "../common/errors";
import { define } from "./command";
import { print } from "./output";
import { showProgress } from "./progress";

export function addInit(program: Command): void {
  const command = program
    .command("init")
    .description("write supervise.toml for a database, or create a new one")
    .argument("[database]", "the same as --db")
    .option("--show", "write nothing; show what the present config understands");
  define(command, {
    example: "supervise init --db automation.db --timezone America/New_York",
    formats: ["text"],
    async run({ options, args: [db], locations }) {
      if (db !== undefined && locations.db !== undefined)
        throw invalid("the database is named twice; name it once");
      const [{ init, inspect }, { initText }] = await Promise.all([
        import("../operations/init"),
        import("../report/init"),
      ]);
      showProgress();
      await print(initText(await (options.show ? inspect : init)({ db, ...locations })));
      return 0;
    },
  });
}
