import { cpus } from "node:os";
import { doors } from "./doors";
import { goals, large } from "./goals";
import { mariadb, postgres } from "./servers";
import { shapes, volume, years } from "./shapes";

const SECTIONS = { goals, postgres, mariadb, large, shapes, volume, years, doors };

async function main(names) {
  const unknown = names.find((name) => !Object.hasOwn(SECTIONS, name));
  if (unknown) throw new Error(`there is no section ${unknown}; use ${Object.keys(SECTIONS).join(", ")}`);
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`);
  for (const name of names) await SECTIONS[name]();
}

main(process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS)).catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
