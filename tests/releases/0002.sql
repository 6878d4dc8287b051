BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE application_versions (
    version_id TEXT NOT NULL PRIMARY KEY,
    version_name TEXT NOT NULL UNIQUE,
    version_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL);
INSERT INTO "application_versions" VALUES('ee18175c-14a2-4f70-9980-27275ce763fa','1',1798543816000,1798543816000,'tf-triage');
CREATE TABLE dbos_migrations (version INTEGER NOT NULL PRIMARY KEY);
INSERT INTO "dbos_migrations" VALUES(142);
CREATE TABLE "durable_object_state" (
    "application_name" TEXT NOT NULL,
    "object_name" TEXT NOT NULL,
    "object_id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "serialization" TEXT,
    "updated_at" INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    PRIMARY KEY ("application_name", "object_name", "object_id", "key")
);
CREATE TABLE entries (
	repository_id BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	updated_at DOUBLE NOT NULL, 
	digest TEXT NOT NULL, 
	entry TEXT NOT NULL, 
	PRIMARY KEY (repository_id, number), 
	FOREIGN KEY(repository_id) REFERENCES repositories (id) ON DELETE CASCADE
);
INSERT INTO "entries" VALUES(1000,1,1577836800.0,'ece2839e13f050cd','{"number":1,"created_at":"2020-01-01T00:00:00Z","updated_at":"2020-01-01T00:00:00Z","closed_at":null,"resolution":null,"lead":{"signature":"inconsistent-result","cause":"case-normalized","rule":"case-changed","owner":"provider","resource_type":"example_cache","attribute":"tier","provider_version":null},"fingerprints":[{"signature":"inconsistent-result","resource_type":"example_cache","attribute":"tier","change":"respelled/case/lower-cased","vanished":false,"whole_block":false,"panic":null,"grouping":"place","cause":"case-normalized","crash":null,"go_type":null,"hints":[],"under_key":false}],"duplicate_of":null,"regression_of":null,"labelled_duplicate":false,"awaits_fix_of":null,"fix":null,"closure":null,"guidance":{"note":null,"choice":null},"corrected_rule":null,"thread_unread":false}');
INSERT INTO "entries" VALUES(1000,2,1798543818.0,'ece2839e13f050cd','{"number":2,"created_at":"2026-12-29T11:30:17Z","updated_at":"2026-12-29T11:30:18Z","closed_at":null,"resolution":null,"lead":null,"fingerprints":[],"duplicate_of":null,"regression_of":null,"labelled_duplicate":false,"awaits_fix_of":null,"fix":null,"closure":null,"guidance":{"note":null,"choice":null},"corrected_rule":"object-vanished","thread_unread":false}');
CREATE TABLE "external_objects" (
    "object_key" TEXT NOT NULL,
    "store_id" TEXT NOT NULL,
    "workflow_uuid" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    PRIMARY KEY ("store_id", "object_key")
);
CREATE TABLE lookup_keys (
	repository_id BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	"key" BIGINT NOT NULL, 
	closed_at DOUBLE, 
	PRIMARY KEY (repository_id, number, "key"), 
	FOREIGN KEY(repository_id) REFERENCES repositories (id) ON DELETE CASCADE
);
INSERT INTO "lookup_keys" VALUES(1000,1,-4799878148912123700,NULL);
INSERT INTO "lookup_keys" VALUES(1000,1,-66436469846298835,NULL);
INSERT INTO "lookup_keys" VALUES(1000,1,-8760419588435337256,NULL);
INSERT INTO "lookup_keys" VALUES(1000,1,6265133034490722362,NULL);
INSERT INTO "lookup_keys" VALUES(1000,1,5405848566375453340,NULL);
CREATE TABLE notifications (
    message_uuid TEXT NOT NULL DEFAULT (hex(randomblob(16))) PRIMARY KEY,
    destination_uuid TEXT NOT NULL,
    topic TEXT,
    message TEXT NOT NULL,
    created_at_epoch_ms INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000), "serialization" TEXT DEFAULT NULL, "consumed" BOOLEAN NOT NULL DEFAULT FALSE, consumed_by_function_id INTEGER,
    FOREIGN KEY (destination_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE "operation_outputs" (
    workflow_uuid TEXT NOT NULL,
    function_id INTEGER NOT NULL,
    function_name TEXT NOT NULL DEFAULT '',
    output TEXT,
    error TEXT,
    child_workflow_id TEXT,
    started_at_epoch_ms INTEGER,
    completed_at_epoch_ms INTEGER,
    serialization TEXT,
    application_name TEXT DEFAULT NULL,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    PRIMARY KEY (workflow_uuid, function_id)
);
CREATE TABLE pacing (
	installation_id BIGINT NOT NULL, 
	next_write_at DOUBLE NOT NULL, 
	blocked_until DOUBLE NOT NULL, 
	PRIMARY KEY (installation_id)
);
CREATE TABLE probe (
	id INTEGER NOT NULL, 
	filler BLOB NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE queues (
    queue_id TEXT PRIMARY KEY DEFAULT (hex(randomblob(16))),
    name TEXT NOT NULL UNIQUE,
    concurrency INTEGER,
    worker_concurrency INTEGER,
    rate_limit_max INTEGER,
    rate_limit_period_sec REAL,
    priority_enabled BOOLEAN NOT NULL DEFAULT FALSE,
    partition_queue BOOLEAN NOT NULL DEFAULT FALSE,
    polling_interval_sec REAL NOT NULL DEFAULT 1.0,
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    updated_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL, "partition_concurrency" INTEGER DEFAULT NULL, "partition_worker_concurrency" INTEGER DEFAULT NULL, "partition_rate_limit_max" INTEGER DEFAULT NULL, "partition_rate_limit_period_sec" REAL DEFAULT NULL);
INSERT INTO "queues" VALUES('5B656D345F4482E6C6B0AA1C5606F8B1','live',NULL,64,NULL,NULL,1,1,1.0,1798543816000,1798543816434,'tf-triage',1,NULL,NULL,NULL);
INSERT INTO "queues" VALUES('E7F864B531C48A7AE245427AABF2398D','background',NULL,2,NULL,NULL,1,1,1.0,1798543816000,1798543816445,'tf-triage',1,NULL,NULL,NULL);
CREATE TABLE records (
	repository_id BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	provisional BOOLEAN NOT NULL, 
	record TEXT NOT NULL, 
	PRIMARY KEY (repository_id, number), 
	FOREIGN KEY(repository_id) REFERENCES repositories (id) ON DELETE CASCADE
);
INSERT INTO "records" VALUES(1000,2,0,'{"live": true, "read_up_to": 1012, "last_command_id": 1012, "asked": false, "focus_comment_id": null, "pinned_rule": null, "pinned_at": 1012, "retracted": true, "corrected_by_maintainer": true, "note": null, "notes_after": 1012, "last_notice_id": 0, "notice": null, "nearest_rules": [], "claim_withdrawn": false, "marked_original": null, "refused_labels": [], "comment_id": null, "comment_digest": null, "shows_findings": false, "comment_deleted": false, "own_labels": []}');
CREATE TABLE repositories (
	id BIGINT NOT NULL, 
	installation_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	first_seen_at DOUBLE NOT NULL, 
	installed_at DOUBLE, 
	config_read BOOLEAN NOT NULL, 
	config_text TEXT, 
	config_fault TEXT, 
	config_fault_told TEXT, 
	index_digest TEXT, 
	index_run TEXT, 
	summary_issue INTEGER, 
	summarised_until DOUBLE, 
	PRIMARY KEY (id)
);
INSERT INTO "repositories" VALUES(1000,1003,'example/terraform-provider-example',1.7985438174689829349e+09,1.79854381651517295837e+09,1,NULL,NULL,NULL,'ece2839e13f050cd',NULL,NULL,NULL);
CREATE TABLE streams (
    workflow_uuid TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    "offset" INTEGER NOT NULL, function_id INTEGER NOT NULL DEFAULT 0, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, key, "offset"),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_events (
    workflow_uuid TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, key),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_events_history (
    workflow_uuid TEXT NOT NULL,
    function_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, function_id, key),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid)
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_input (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    inputs TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
INSERT INTO "workflow_input" VALUES('48ce83bc-db1d-4d29-b6e1-e1a7d507e1a0','{"namedArgs":{},"positionalArgs":[{"id":"48ce83bc-db1d-4d29-b6e1-e1a7d507e1a0","kind":"installed","installation_id":1003,"delivery":"48ce83bc-db1d-4d29-b6e1-e1a7d507e1a0","repositories":{"1000":"example/terraform-provider-example"},"received_at":"2026-12-29T11:30:16.515173Z"}]}',1798543816000);
INSERT INTO "workflow_input" VALUES('48ce83bc-db1d-4d29-b6e1-e1a7d507e1a0-1000','{"namedArgs":{},"positionalArgs":[{"id":"48ce83bc-db1d-4d29-b6e1-e1a7d507e1a0-1000","kind":"daily","installation_id":1003,"delivery":"48ce83bc-db1d-4d29-b6e1-e1a7d507e1a0","repository_id":1000}]}',1798543817000);
INSERT INTO "workflow_input" VALUES('backfill-89d72b0cf2ec4b4e9fae4a557f0b3b1b-1','{"namedArgs":{},"positionalArgs":[{"id":"backfill-89d72b0cf2ec4b4e9fae4a557f0b3b1b-1","kind":"backfill-page","installation_id":1003,"delivery":"48ce83bc-db1d-4d29-b6e1-e1a7d507e1a0","repository_id":1000,"run":"89d72b0cf2ec4b4e9fae4a557f0b3b1b","page":1}]}',1798543817000);
INSERT INTO "workflow_input" VALUES('backfill-89d72b0cf2ec4b4e9fae4a557f0b3b1b-end','{"namedArgs":{},"positionalArgs":[{"id":"backfill-89d72b0cf2ec4b4e9fae4a557f0b3b1b-end","kind":"backfill-end","installation_id":1003,"delivery":"48ce83bc-db1d-4d29-b6e1-e1a7d507e1a0","repository_id":1000,"run":"89d72b0cf2ec4b4e9fae4a557f0b3b1b"}]}',1798543817000);
INSERT INTO "workflow_input" VALUES('backfill-89d72b0cf2ec4b4e9fae4a557f0b3b1b-end-daily','{"namedArgs":{},"positionalArgs":[{"id":"backfill-89d72b0cf2ec4b4e9fae4a557f0b3b1b-end-daily","kind":"daily","installation_id":1003,"delivery":"48ce83bc-db1d-4d29-b6e1-e1a7d507e1a0","repository_id":1000}]}',1798543817000);
INSERT INTO "workflow_input" VALUES('4ca1570b-8964-4c09-b063-528ca234f9a5','{"namedArgs":{},"positionalArgs":[{"id":"4ca1570b-8964-4c09-b063-528ca234f9a5","kind":"issue-opened","installation_id":1003,"delivery":"4ca1570b-8964-4c09-b063-528ca234f9a5","repository_id":1000,"repository":"example/terraform-provider-example","number":2,"received_at":"2026-12-29T11:30:17.826518Z"}]}',1798543817000);
INSERT INTO "workflow_input" VALUES('d63552a5-5d61-41ae-888e-15b1ef3fb40c','{"namedArgs":{},"positionalArgs":[{"id":"d63552a5-5d61-41ae-888e-15b1ef3fb40c","kind":"comment","installation_id":1003,"delivery":"d63552a5-5d61-41ae-888e-15b1ef3fb40c","repository_id":1000,"repository":"example/terraform-provider-example","number":2,"comment_id":1012,"received_at":"2026-12-29T11:30:18.043846Z"}]}',1798543818000);
INSERT INTO "workflow_input" VALUES('55a2c06e-80ca-4e20-ad81-253ddba5d3bb','{"namedArgs":{},"positionalArgs":[{"id":"55a2c06e-80ca-4e20-ad81-253ddba5d3bb","kind":"issue-opened","installation_id":1003,"delivery":"55a2c06e-80ca-4e20-ad81-253ddba5d3bb","repository_id":1000,"repository":"example/terraform-provider-example","number":3,"received_at":"2026-12-29T11:30:18.196602Z"}]}',1798543818000);
INSERT INTO "workflow_input" VALUES('cc623d82-bed0-4410-9129-36ca100d031c','{"namedArgs":{},"positionalArgs":[{"id":"cc623d82-bed0-4410-9129-36ca100d031c","kind":"issue-opened","installation_id":1003,"delivery":"cc623d82-bed0-4410-9129-36ca100d031c","repository_id":1000,"repository":"example/terraform-provider-example","number":4,"received_at":"2026-12-29T11:30:18.225896Z"}]}',1798543818000);
INSERT INTO "workflow_input" VALUES('39171d5a-84e1-406b-a813-57e90d351fe9','{"namedArgs":{},"positionalArgs":[{"id":"39171d5a-84e1-406b-a813-57e90d351fe9","kind":"comment","installation_id":1003,"delivery":"39171d5a-84e1-406b-a813-57e90d351fe9","repository_id":1000,"repository":"example/terraform-provider-example","number":1,"comment_id":50005,"received_at":"2026-12-29T11:30:18.240994Z"}]}',1798543818000);
CREATE TABLE workflow_output (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    output TEXT,
    error TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
INSERT INTO "workflow_output" VALUES('48ce83bc-db1d-4d29-b6e1-e1a7d507e1a0','null',NULL,1798543817000);
INSERT INTO "workflow_output" VALUES('48ce83bc-db1d-4d29-b6e1-e1a7d507e1a0-1000','null',NULL,1798543817000);
INSERT INTO "workflow_output" VALUES('backfill-89d72b0cf2ec4b4e9fae4a557f0b3b1b-1','null',NULL,1798543817000);
INSERT INTO "workflow_output" VALUES('backfill-89d72b0cf2ec4b4e9fae4a557f0b3b1b-end','null',NULL,1798543817000);
INSERT INTO "workflow_output" VALUES('backfill-89d72b0cf2ec4b4e9fae4a557f0b3b1b-end-daily','null',NULL,1798543817000);
INSERT INTO "workflow_output" VALUES('4ca1570b-8964-4c09-b063-528ca234f9a5','null',NULL,1798543818000);
INSERT INTO "workflow_output" VALUES('d63552a5-5d61-41ae-888e-15b1ef3fb40c','null',NULL,1798543818000);
CREATE TABLE workflow_schedules (
    schedule_id TEXT PRIMARY KEY,
    schedule_name TEXT NOT NULL UNIQUE,
    workflow_name TEXT NOT NULL,
    workflow_class_name TEXT,
    schedule TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'ACTIVE',
    context TEXT NOT NULL
, "last_fired_at" TEXT DEFAULT NULL, "automatic_backfill" BOOLEAN NOT NULL DEFAULT FALSE, "cron_timezone" TEXT DEFAULT NULL, "queue_name" TEXT DEFAULT NULL, "application_name" TEXT DEFAULT NULL, "object_name" TEXT DEFAULT NULL, "object_id" TEXT DEFAULT NULL, "queue_partition_key" TEXT DEFAULT NULL);
CREATE TABLE workflow_status (
    workflow_uuid TEXT PRIMARY KEY,
    status TEXT,
    name TEXT,
    authenticated_user TEXT,
    assumed_role TEXT,
    authenticated_roles TEXT,
    request TEXT,
    output TEXT,
    error TEXT,
    executor_id TEXT,
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    updated_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    application_version TEXT,
    application_id TEXT,
    class_name TEXT DEFAULT NULL,
    config_name TEXT DEFAULT NULL,
    recovery_attempts INTEGER DEFAULT 0,
    queue_name TEXT,
    workflow_timeout_ms INTEGER,
    workflow_deadline_epoch_ms INTEGER,
    inputs TEXT,
    started_at_epoch_ms INTEGER,
    deduplication_id TEXT,
    priority INTEGER NOT NULL DEFAULT 0
, queue_partition_key TEXT, forked_from TEXT, "owner_xid" TEXT DEFAULT NULL, "parent_workflow_id" TEXT DEFAULT NULL, "serialization" TEXT DEFAULT NULL, "delay_until_epoch_ms" BIGINT DEFAULT NULL, "was_forked_from" BOOLEAN NOT NULL DEFAULT FALSE, "rate_limited" BOOLEAN NOT NULL DEFAULT FALSE, "completed_at" BIGINT, "attributes" TEXT, "schedule_name" TEXT, "debounce_deadline_epoch_ms" BIGINT DEFAULT NULL, "is_debounced" BOOLEAN NOT NULL DEFAULT FALSE, "application_name" TEXT DEFAULT NULL, "creator_xid" TEXT DEFAULT NULL, "suspend_key" TEXT DEFAULT NULL, "archive_pending" BOOLEAN DEFAULT NULL, "result_waiter_ids" TEXT DEFAULT NULL, "object_name" TEXT DEFAULT NULL, "object_id" TEXT DEFAULT NULL);
INSERT INTO "workflow_status" VALUES('48ce83bc-db1d-4d29-b6e1-e1a7d507e1a0','SUCCESS','job',NULL,NULL,NULL,NULL,NULL,NULL,'main',1798543816000,1798543817000,'1',NULL,NULL,NULL,1,'live',NULL,NULL,NULL,1798543817000,NULL,2,'1003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798543817000,'null',NULL,NULL,0,'tf-triage','7b391ff1-a264-4ef0-b97d-bfd03cee0752',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('48ce83bc-db1d-4d29-b6e1-e1a7d507e1a0-1000','SUCCESS','job',NULL,NULL,NULL,NULL,NULL,NULL,'main',1798543817000,1798543817000,'1',NULL,NULL,NULL,1,'live',NULL,NULL,NULL,1798543817000,NULL,2,'1003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798543817000,'null',NULL,NULL,0,'tf-triage','c481c5b2-9df8-4fe1-92a3-482f076bda82',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('backfill-89d72b0cf2ec4b4e9fae4a557f0b3b1b-1','SUCCESS','job',NULL,NULL,NULL,NULL,NULL,NULL,'main',1798543817000,1798543817000,'1',NULL,NULL,NULL,1,'background',NULL,NULL,NULL,1798543817000,NULL,2,'1003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798543817000,'null',NULL,NULL,0,'tf-triage','ba73ff6f-e346-49bb-838c-d717b4d61b0b',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('backfill-89d72b0cf2ec4b4e9fae4a557f0b3b1b-end','SUCCESS','job',NULL,NULL,NULL,NULL,NULL,NULL,'main',1798543817000,1798543817000,'1',NULL,NULL,NULL,1,'live',NULL,NULL,NULL,1798543817000,NULL,2,'1003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798543817000,'null',NULL,NULL,0,'tf-triage','8f975c53-8376-49f4-9668-2ccd2b7e35a2',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('backfill-89d72b0cf2ec4b4e9fae4a557f0b3b1b-end-daily','SUCCESS','job',NULL,NULL,NULL,NULL,NULL,NULL,'main',1798543817000,1798543817000,'1',NULL,NULL,NULL,1,'live',NULL,NULL,NULL,1798543817000,NULL,2,'1003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798543817000,'null',NULL,NULL,0,'tf-triage','fa6bfae8-1dd5-4c51-9080-2a362bdfdd69',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('4ca1570b-8964-4c09-b063-528ca234f9a5','SUCCESS','job',NULL,NULL,NULL,NULL,NULL,NULL,'main',1798543817000,1798543818000,'1',NULL,NULL,NULL,1,'live',NULL,NULL,NULL,1798543817000,NULL,2,'1003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798543818000,'null',NULL,NULL,0,'tf-triage','85ec4406-cb31-4951-b9e1-974720919b6a',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('d63552a5-5d61-41ae-888e-15b1ef3fb40c','SUCCESS','job',NULL,NULL,NULL,NULL,NULL,NULL,'main',1798543818000,1798543818000,'1',NULL,NULL,NULL,1,'live',NULL,NULL,NULL,1798543818000,NULL,1,'1003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798543818000,'null',NULL,NULL,0,'tf-triage','ffc546cb-131d-418f-9d22-2a1986c3b153',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('55a2c06e-80ca-4e20-ad81-253ddba5d3bb','PENDING','job',NULL,NULL,NULL,NULL,NULL,NULL,'main',1798543818000,1798543818000,'1',NULL,NULL,NULL,1,'live',NULL,NULL,NULL,1798543818000,NULL,2,'1003',NULL,'01dcc5a6-34a1-4df3-b7cd-892fe28e11ee',NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'tf-triage','aafcd068-5ae0-4cad-9603-ad0c38e6c1ab',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('cc623d82-bed0-4410-9129-36ca100d031c','ENQUEUED','job',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1798543818000,1798543818000,'1',NULL,NULL,NULL,0,'live',NULL,NULL,NULL,NULL,NULL,2,'1003',NULL,NULL,NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'tf-triage','b6ff51e2-9eac-4ec1-9216-a0ff28cceb25',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('39171d5a-84e1-406b-a813-57e90d351fe9','ENQUEUED','job',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1798543818000,1798543818000,'1',NULL,NULL,NULL,0,'live',NULL,NULL,NULL,NULL,NULL,1,'1003',NULL,NULL,NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'tf-triage','8c5e9e8c-8068-4318-8041-8add816625ba',NULL,NULL,NULL,NULL,NULL);
CREATE INDEX lookup_keys_by_key ON lookup_keys (repository_id, "key", closed_at, number);
CREATE INDEX workflow_status_created_at_index ON workflow_status (created_at);
CREATE INDEX idx_workflow_topic ON notifications (destination_uuid, topic);
CREATE INDEX "idx_workflow_status_delayed" ON "workflow_status" ("delay_until_epoch_ms") WHERE status = 'DELAYED';
CREATE INDEX "idx_workflow_status_forked_from" ON "workflow_status" ("forked_from") WHERE "forked_from" IS NOT NULL;
CREATE INDEX "idx_workflow_status_parent_workflow_id" ON "workflow_status" ("parent_workflow_id") WHERE "parent_workflow_id" IS NOT NULL;
CREATE UNIQUE INDEX "uq_workflow_status_dedup_id" ON "workflow_status" ("queue_name", "deduplication_id") WHERE "deduplication_id" IS NOT NULL;
CREATE INDEX "idx_workflow_status_pending" ON "workflow_status" ("created_at") WHERE "status" = 'PENDING';
CREATE INDEX "idx_workflow_status_failed" ON "workflow_status" ("status", "created_at") WHERE "status" IN ('ERROR', 'CANCELLED', 'MAX_RECOVERY_ATTEMPTS_EXCEEDED');
CREATE INDEX "idx_workflow_status_rate_limited" ON "workflow_status" ("queue_name", "started_at_epoch_ms") WHERE "rate_limited" = TRUE;
CREATE INDEX "idx_workflow_status_completed_at" ON "workflow_status" ("completed_at") WHERE "completed_at" IS NOT NULL;
CREATE INDEX "idx_workflow_status_started_at" ON "workflow_status" ("started_at_epoch_ms") WHERE "started_at_epoch_ms" IS NOT NULL;
CREATE INDEX "idx_workflow_status_schedule_name" ON "workflow_status" ("schedule_name") WHERE "schedule_name" IS NOT NULL;
CREATE UNIQUE INDEX "uq_application_versions_owner_version"
    ON application_versions ("application_name", "version_name")
    WHERE "application_name" IS NOT NULL;
CREATE UNIQUE INDEX "uq_application_versions_unclaimed_version"
    ON application_versions ("version_name")
    WHERE "application_name" IS NULL;
CREATE INDEX idx_workflow_input_retention
    ON workflow_input (retention_timestamp);
CREATE INDEX idx_workflow_output_retention
    ON workflow_output (retention_timestamp);
CREATE INDEX idx_operation_outputs_retention
    ON operation_outputs (retention_timestamp);
CREATE INDEX "idx_workflow_status_in_flight_v2" ON "workflow_status" ("queue_name", "status", "priority", "created_at", "application_name") WHERE "status" IN ('ENQUEUED', 'PENDING');
CREATE INDEX "idx_workflow_status_partition_dequeue_v3" ON "workflow_status" ("queue_name", "status", "queue_partition_key", "priority", "created_at", "workflow_uuid", "application_name") WHERE "status" IN ('ENQUEUED', 'PENDING') AND "queue_partition_key" IS NOT NULL;
CREATE INDEX "idx_operation_outputs_completed_at_function_name_v2" ON "operation_outputs" ("completed_at_epoch_ms", "function_name", "application_name");
CREATE INDEX "idx_application_versions_timestamp" ON "application_versions" ("version_timestamp" DESC);
CREATE INDEX "idx_application_versions_owner_timestamp" ON "application_versions" ("application_name", "version_timestamp" DESC);
CREATE INDEX "idx_workflow_status_suspended" ON "workflow_status" ("delay_until_epoch_ms") WHERE "status" = 'SUSPENDED';
CREATE INDEX "idx_workflow_status_deadline_v2" ON "workflow_status" ("workflow_deadline_epoch_ms") WHERE "status" IN ('ENQUEUED', 'PENDING', 'DELAYED', 'SUSPENDED') AND "workflow_deadline_epoch_ms" IS NOT NULL;
CREATE INDEX "idx_external_objects_store_created_at" ON "external_objects" ("store_id", "created_at");
CREATE INDEX "idx_workflow_status_archive_pending" ON "workflow_status" ("application_name", "completed_at", "workflow_uuid") WHERE "archive_pending" IS TRUE;
CREATE INDEX "idx_workflow_status_object" ON "workflow_status" ("object_name", "created_at", "application_name") WHERE "object_name" IS NOT NULL;
CREATE INDEX "idx_workflow_status_object_id" ON "workflow_status" ("object_id", "created_at", "application_name") WHERE "object_id" IS NOT NULL;
COMMIT;
