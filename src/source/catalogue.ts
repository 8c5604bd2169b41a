/** What a source says of its own tables and views. Each `sql` is the name, quoted where the engine needs that. */
export interface TableInfo {
  name: string;
  sql: string;
  columns: ColumnInfo[];
}

export interface ColumnInfo {
  name: string;
  sql: string;
  /** As it was declared, in lower case, such as "timestamp with time zone", "boolean" or "". */
  type: string;
  /** It is the whole primary key. */
  isPrimary: boolean;
  /** An index begins with it. */
  isIndexed: boolean;
  /** The table and column that it is a foreign key to. */
  references: { table: string; column: string } | null;
}
