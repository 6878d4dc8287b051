BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0003');
CREATE TABLE application_versions (
    version_id TEXT NOT NULL PRIMARY KEY,
    version_name TEXT NOT NULL UNIQUE,
    version_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL);
INSERT INTO "application_versions" VALUES('b7628a2d-f2ff-4a3a-8dda-5c48da726682','1',1798589168000,1798589168000,'tf-triage');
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
INSERT INTO "entries" VALUES(1000,1,1577836800.0,'ef5260022313038f','{"number":1,"created_at":"2020-01-01T00:00:00Z","updated_at":"2020-01-01T00:00:00Z","closed_at":null,"resolution":null,"lead":{"signature":"inconsistent-result","cause":"case-normalized","rule":"case-changed","owner":"provider","resource_type":"example_cache","attribute":"tier","provider_version":null,"is_inside":false},"fingerprints":[{"signature":"inconsistent-result","resource_type":"example_cache","attribute":"a4d94230e100156b.a4d94230e100156b","change":"respelled/case/lower-cased","vanished":false,"whole_block":false,"panic":null,"grouping":"place","cause":"case-normalized","crash":null,"go_type":null,"hints":[38794],"under_key":false,"shown":{"path":"tier","is_inside":false}}],"duplicate_of":null,"regression_of":null,"labelled_duplicate":false,"awaits_fix_of":null,"fix":null,"closure":null,"guidance":{"note":null,"choice":null},"corrected_rule":null,"thread_unread":false,"log_unread":false}');
INSERT INTO "entries" VALUES(1000,2,1798589170.0,'ef5260022313038f','{"number":2,"created_at":"2026-12-30T00:06:10Z","updated_at":"2026-12-30T00:06:10Z","closed_at":null,"resolution":null,"lead":null,"fingerprints":[],"duplicate_of":null,"regression_of":null,"labelled_duplicate":false,"awaits_fix_of":null,"fix":null,"closure":null,"guidance":{"note":null,"choice":null},"corrected_rule":"object-vanished","thread_unread":false,"log_unread":false}');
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
INSERT INTO "lookup_keys" VALUES(1000,1,-4628661687540653649,NULL);
INSERT INTO "lookup_keys" VALUES(1000,1,-1349768847249078801,NULL);
INSERT INTO "lookup_keys" VALUES(1000,1,-6692409021294494603,NULL);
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
INSERT INTO "queues" VALUES('A8D6777DD9DA6168B046EAA8F2363450','live',NULL,64,NULL,NULL,1,1,1.0,1798589169000,1798589169000,'tf-triage',1,NULL,NULL,NULL);
INSERT INTO "queues" VALUES('F304F8F5B599B535013DB712DE71DD08','background',NULL,2,NULL,NULL,1,1,1.0,1798589169000,1798589169016,'tf-triage',1,NULL,NULL,NULL);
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
INSERT INTO "repositories" VALUES(1000,1003,'example/terraform-provider-example',1.79858917005589509009e+09,1.79858916909861493108e+09,1,NULL,NULL,NULL,'ef5260022313038f',NULL,NULL,NULL);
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
INSERT INTO "workflow_input" VALUES('fb77e9b2-3da7-4e6f-a7e2-e28cf60480cf','{"namedArgs":{},"positionalArgs":[{"id":"fb77e9b2-3da7-4e6f-a7e2-e28cf60480cf","kind":"installed","installation_id":1003,"delivery":"fb77e9b2-3da7-4e6f-a7e2-e28cf60480cf","repositories":{"1000":"example/terraform-provider-example"},"received_at":"2026-12-30T00:06:09.098615Z"}]}',1798589169000);
INSERT INTO "workflow_input" VALUES('fb77e9b2-3da7-4e6f-a7e2-e28cf60480cf-1000','{"namedArgs":{},"positionalArgs":[{"id":"fb77e9b2-3da7-4e6f-a7e2-e28cf60480cf-1000","kind":"daily","installation_id":1003,"delivery":"fb77e9b2-3da7-4e6f-a7e2-e28cf60480cf","repository_id":1000}]}',1798589170000);
INSERT INTO "workflow_input" VALUES('backfill-752b0ea2ae004106a4169375a750d2d7-1','{"namedArgs":{},"positionalArgs":[{"id":"backfill-752b0ea2ae004106a4169375a750d2d7-1","kind":"backfill-page","installation_id":1003,"delivery":"fb77e9b2-3da7-4e6f-a7e2-e28cf60480cf","repository_id":1000,"run":"752b0ea2ae004106a4169375a750d2d7","page":1}]}',1798589170000);
INSERT INTO "workflow_input" VALUES('backfill-752b0ea2ae004106a4169375a750d2d7-end','{"namedArgs":{},"positionalArgs":[{"id":"backfill-752b0ea2ae004106a4169375a750d2d7-end","kind":"backfill-end","installation_id":1003,"delivery":"fb77e9b2-3da7-4e6f-a7e2-e28cf60480cf","repository_id":1000,"run":"752b0ea2ae004106a4169375a750d2d7"}]}',1798589170000);
INSERT INTO "workflow_input" VALUES('backfill-752b0ea2ae004106a4169375a750d2d7-end-daily','{"namedArgs":{},"positionalArgs":[{"id":"backfill-752b0ea2ae004106a4169375a750d2d7-end-daily","kind":"daily","installation_id":1003,"delivery":"fb77e9b2-3da7-4e6f-a7e2-e28cf60480cf","repository_id":1000}]}',1798589170000);
INSERT INTO "workflow_input" VALUES('3e7ebaff-c9e5-41fc-8d9d-8885e7eaaec4','{"namedArgs":{},"positionalArgs":[{"id":"3e7ebaff-c9e5-41fc-8d9d-8885e7eaaec4","kind":"issue-opened","installation_id":1003,"delivery":"3e7ebaff-c9e5-41fc-8d9d-8885e7eaaec4","repository_id":1000,"repository":"example/terraform-provider-example","number":2,"received_at":"2026-12-30T00:06:10.348056Z"}]}',1798589170000);
INSERT INTO "workflow_input" VALUES('344d3bde-9cfb-4f78-82a0-8f52548f0f74','{"namedArgs":{},"positionalArgs":[{"id":"344d3bde-9cfb-4f78-82a0-8f52548f0f74","kind":"comment","installation_id":1003,"delivery":"344d3bde-9cfb-4f78-82a0-8f52548f0f74","repository_id":1000,"repository":"example/terraform-provider-example","number":2,"comment_id":1012,"received_at":"2026-12-30T00:06:10.663688Z"}]}',1798589170000);
INSERT INTO "workflow_input" VALUES('04541801-d58f-4d24-99b6-9661c71a8155','{"namedArgs":{},"positionalArgs":[{"id":"04541801-d58f-4d24-99b6-9661c71a8155","kind":"issue-opened","installation_id":1003,"delivery":"04541801-d58f-4d24-99b6-9661c71a8155","repository_id":1000,"repository":"example/terraform-provider-example","number":3,"received_at":"2026-12-30T00:06:10.803408Z"}]}',1798589170000);
INSERT INTO "workflow_input" VALUES('c561a296-fb5b-4f38-8f55-0687101b96a0','{"namedArgs":{},"positionalArgs":[{"id":"c561a296-fb5b-4f38-8f55-0687101b96a0","kind":"issue-opened","installation_id":1003,"delivery":"c561a296-fb5b-4f38-8f55-0687101b96a0","repository_id":1000,"repository":"example/terraform-provider-example","number":4,"received_at":"2026-12-30T00:06:10.831602Z"}]}',1798589170000);
INSERT INTO "workflow_input" VALUES('d04b52f2-bc39-45a2-950d-a324249c7685','{"namedArgs":{},"positionalArgs":[{"id":"d04b52f2-bc39-45a2-950d-a324249c7685","kind":"comment","installation_id":1003,"delivery":"d04b52f2-bc39-45a2-950d-a324249c7685","repository_id":1000,"repository":"example/terraform-provider-example","number":1,"comment_id":50005,"received_at":"2026-12-30T00:06:10.839776Z"}]}',1798589170000);
CREATE TABLE workflow_output (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    output TEXT,
    error TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
INSERT INTO "workflow_output" VALUES('fb77e9b2-3da7-4e6f-a7e2-e28cf60480cf','null',NULL,1798589170000);
INSERT INTO "workflow_output" VALUES('fb77e9b2-3da7-4e6f-a7e2-e28cf60480cf-1000','null',NULL,1798589170000);
INSERT INTO "workflow_output" VALUES('backfill-752b0ea2ae004106a4169375a750d2d7-1','null',NULL,1798589170000);
INSERT INTO "workflow_output" VALUES('backfill-752b0ea2ae004106a4169375a750d2d7-end','null',NULL,1798589170000);
INSERT INTO "workflow_output" VALUES('backfill-752b0ea2ae004106a4169375a750d2d7-end-daily','null',NULL,1798589170000);
INSERT INTO "workflow_output" VALUES('3e7ebaff-c9e5-41fc-8d9d-8885e7eaaec4','null',NULL,1798589170000);
INSERT INTO "workflow_output" VALUES('344d3bde-9cfb-4f78-82a0-8f52548f0f74','null',NULL,1798589170000);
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
INSERT INTO "workflow_status" VALUES('fb77e9b2-3da7-4e6f-a7e2-e28cf60480cf','SUCCESS','job',NULL,NULL,NULL,NULL,NULL,NULL,'main',1798589169000,1798589170000,'1',NULL,NULL,NULL,1,'live',NULL,NULL,NULL,1798589170000,NULL,2,'1003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798589170000,'null',NULL,NULL,0,'tf-triage','2e7afb37-453c-4832-9015-5561c188ede2',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('fb77e9b2-3da7-4e6f-a7e2-e28cf60480cf-1000','SUCCESS','job',NULL,NULL,NULL,NULL,NULL,NULL,'main',1798589170000,1798589170000,'1',NULL,NULL,NULL,1,'live',NULL,NULL,NULL,1798589170000,NULL,2,'1003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798589170000,'null',NULL,NULL,0,'tf-triage','1c59f838-d191-47f5-b382-1b85a414cefe',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('backfill-752b0ea2ae004106a4169375a750d2d7-1','SUCCESS','job',NULL,NULL,NULL,NULL,NULL,NULL,'main',1798589170000,1798589170000,'1',NULL,NULL,NULL,1,'background',NULL,NULL,NULL,1798589170000,NULL,2,'1003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798589170000,'null',NULL,NULL,0,'tf-triage','d72c382e-85fc-482d-874a-50d829d14838',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('backfill-752b0ea2ae004106a4169375a750d2d7-end','SUCCESS','job',NULL,NULL,NULL,NULL,NULL,NULL,'main',1798589170000,1798589170000,'1',NULL,NULL,NULL,1,'live',NULL,NULL,NULL,1798589170000,NULL,2,'1003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798589170000,'null',NULL,NULL,0,'tf-triage','8ef3076b-80d3-407b-b3de-3fddaae48eb5',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('backfill-752b0ea2ae004106a4169375a750d2d7-end-daily','SUCCESS','job',NULL,NULL,NULL,NULL,NULL,NULL,'main',1798589170000,1798589170000,'1',NULL,NULL,NULL,1,'live',NULL,NULL,NULL,1798589170000,NULL,2,'1003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798589170000,'null',NULL,NULL,0,'tf-triage','0d8c9659-237f-4426-a04f-61e259b8cd4a',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('3e7ebaff-c9e5-41fc-8d9d-8885e7eaaec4','SUCCESS','job',NULL,NULL,NULL,NULL,NULL,NULL,'main',1798589170000,1798589170000,'1',NULL,NULL,NULL,1,'live',NULL,NULL,NULL,1798589170000,NULL,2,'1003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798589170000,'null',NULL,NULL,0,'tf-triage','173c7cdb-4768-4d56-9bdb-8d05bb02658d',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('344d3bde-9cfb-4f78-82a0-8f52548f0f74','SUCCESS','job',NULL,NULL,NULL,NULL,NULL,NULL,'main',1798589170000,1798589170000,'1',NULL,NULL,NULL,1,'live',NULL,NULL,NULL,1798589170000,NULL,1,'1003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798589170000,'null',NULL,NULL,0,'tf-triage','3cf1deb9-d3b0-42e4-9665-83572aadccc8',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('04541801-d58f-4d24-99b6-9661c71a8155','PENDING','job',NULL,NULL,NULL,NULL,NULL,NULL,'main',1798589170000,1798589170000,'1',NULL,NULL,NULL,1,'live',NULL,NULL,NULL,1798589170000,NULL,2,'1003',NULL,'fa335e12-cb70-4ca1-9cdd-a2e278c0f339',NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'tf-triage','535d4bd9-dec8-4d98-9c32-464def38ba1a',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('c561a296-fb5b-4f38-8f55-0687101b96a0','ENQUEUED','job',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1798589170000,1798589170000,'1',NULL,NULL,NULL,0,'live',NULL,NULL,NULL,NULL,NULL,2,'1003',NULL,NULL,NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'tf-triage','ea8a591d-4db1-4b44-bee0-6b00d18ee13d',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('d04b52f2-bc39-45a2-950d-a324249c7685','ENQUEUED','job',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1798589170000,1798589170000,'1',NULL,NULL,NULL,0,'live',NULL,NULL,NULL,NULL,NULL,1,'1003',NULL,NULL,NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'tf-triage','b5a5de32-80b4-4d4b-bc05-261af6949d68',NULL,NULL,NULL,NULL,NULL);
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
