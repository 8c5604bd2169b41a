import type { Engine } from "../../src/source/session";

function n8n(engine: Engine): string {
  const TIME = engine === "postgres" ? "timestamptz(3)" : "datetime(3)";
  return `
    CREATE TABLE workflow_entity (id varchar(36) PRIMARY KEY, name varchar(128) NOT NULL);
    CREATE TABLE execution_entity (id integer PRIMARY KEY, "workflowId" varchar(36) NOT NULL, mode varchar NOT NULL,
      status varchar NOT NULL, "createdAt" ${TIME} NOT NULL, "startedAt" ${TIME}, "stoppedAt" ${TIME}, "deletedAt" ${TIME});
    CREATE TABLE execution_data ("executionId" integer PRIMARY KEY, data text NOT NULL);
    CREATE TABLE workflow_statistics ("workflowId" varchar(36), name varchar(128), "latestEvent" ${TIME});`;
}

const postiz = (engine: Engine): string => `
  ${engine === "postgres" ? `CREATE TYPE "State" AS ENUM ('QUEUE', 'PUBLISHED', 'ERROR', 'DRAFT');` : ""}
  CREATE TABLE "Integration" (id text PRIMARY KEY, name text NOT NULL, "providerIdentifier" text NOT NULL,
    profile text, "deletedAt" timestamp(3));
  CREATE TABLE "Post" (id text PRIMARY KEY, state "State" NOT NULL, "publishDate" timestamp(3) NOT NULL,
    "integrationId" text NOT NULL, content text NOT NULL, "releaseId" text, "parentPostId" text, error text,
    "deletedAt" timestamp(3));`;

const mixpost = (): string => `
  CREATE TABLE mixpost_accounts (id bigint unsigned PRIMARY KEY, name varchar(255) NOT NULL, username varchar(255),
    provider varchar(255) NOT NULL);
  CREATE TABLE mixpost_posts (id bigint unsigned PRIMARY KEY, status tinyint NOT NULL, schedule_status tinyint NOT NULL,
    scheduled_at datetime, published_at datetime, deleted_at timestamp NULL);
  CREATE TABLE mixpost_post_accounts (id bigint unsigned PRIMARY KEY, post_id bigint unsigned NOT NULL,
    account_id bigint unsigned NOT NULL, provider_post_id varchar(255), errors json);
  CREATE TABLE mixpost_post_versions (post_id bigint unsigned NOT NULL, account_id bigint NOT NULL,
    is_original tinyint NOT NULL, content json);`;

function trypost(engine: Engine, isMerged: boolean): string {
  const UUID = engine === "postgres" ? "uuid" : "char(36)";
  const POST = `id ${UUID} PRIMARY KEY, workspace_id ${UUID}, content text, status varchar(255) NOT NULL,
    scheduled_at timestamp(0) NULL`;
  const TARGET = `social_account_id ${UUID}, platform varchar(255), platform_username varchar(255),
    platform_post_id varchar(255), error_message text, published_at timestamp(0) NULL`;
  const accounts = `
    CREATE TABLE social_accounts (id ${UUID} PRIMARY KEY, platform_user_id varchar(255), username varchar(255),
      display_name varchar(255));`;
  if (isMerged)
    return `${accounts} CREATE TABLE posts (${POST}, publish_status varchar(255) NOT NULL, ${TARGET});`;
  return `${accounts}
    CREATE TABLE posts (${POST});
    CREATE TABLE post_platforms (id ${UUID} PRIMARY KEY, post_id ${UUID} NOT NULL, status varchar(255) NOT NULL,
      enabled boolean NOT NULL, ${TARGET});`;
}

/** As much of each program's tables as its preset reads. */
export const TABLES = {
  n8n,
  postiz,
  mixpost,
  trypost: (engine: Engine): string => trypost(engine, false),
  "trypost-merged": (engine: Engine): string => trypost(engine, true),
};
