/** Where things are. Each beats its environment variable, which beats the config file. */
export interface Locations {
  /** The automation's database: a path or a server's URL (SUPERVISE_DB). */
  db?: string;
  /** The ledger (SUPERVISE_LEDGER). By default, dir/app.checks.db for dir/app.db. */
  ledger?: string;
  /** The config file (SUPERVISE_CONFIG). By default, ./supervise.toml if there is one. */
  config?: string;
  /** The IANA time zone that defines the day. By default, the system's. */
  timezone?: string;
}
