// The guard in helpers.ts runs this when `once` has been killed, with the mark of the command's family.
import { Family } from "./family";

new Family(() => false, process.argv[2]).signal("SIGKILL");
