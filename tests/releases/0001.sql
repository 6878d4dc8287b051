BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE application_versions (
    version_id TEXT NOT NULL PRIMARY KEY,
    version_name TEXT NOT NULL UNIQUE,
    version_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL);
INSERT INTO "application_versions" VALUES('e4e331e4-c618-48cb-a541-223252f8f8a1','1',1798232946000,1798232946000,'tf-triage');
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
INSERT INTO "entries" VALUES(1000,1,1577836800.0,'ee57a74ca6791cc5','{"number":1,"created_at":"2020-01-01T00:00:00Z","updated_at":"2020-01-01T00:00:00Z","closed_at":null,"resolution":null,"gist":{"signature":"inconsistent-result","cause":"case-normalized","rule":"case-changed","owner":"provider","resource_type":"example_cache","attribute":"tier","provider_version":null},"fingerprints":[{"signature":"inconsistent-result","resource_type":"example_cache","attribute":"tier","change":"respelled","vanished":false,"whole_block":false,"panic":null,"grouping":"place"}],"duplicate_of":null,"regression_of":null,"labelled_duplicate":false,"predates_fix":false}');
INSERT INTO "entries" VALUES(1000,2,1798232948.0,'ee57a74ca6791cc5','{"number":2,"created_at":"2026-12-25T21:09:08Z","updated_at":"2026-12-25T21:09:08Z","closed_at":null,"resolution":null,"gist":null,"fingerprints":[],"duplicate_of":null,"regression_of":null,"labelled_duplicate":false,"predates_fix":false}');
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
INSERT INTO "lookup_keys" VALUES(1000,1,8210063349549175986,NULL);
INSERT INTO "lookup_keys" VALUES(1000,1,5405848566375453340,NULL);
INSERT INTO "lookup_keys" VALUES(1000,1,-4799878148912123700,NULL);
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
INSERT INTO "operation_outputs" VALUES('ee04e9ec-8b59-487f-9363-701fa69ae866',1,'run','null',NULL,NULL,1798232947895,1798232947922,'portable_json','tf-triage',1798232947000);
INSERT INTO "operation_outputs" VALUES('ee04e9ec-8b59-487f-9363-701fa69ae866-1000',1,'run','null',NULL,NULL,1798232947992,1798232948033,'portable_json','tf-triage',1798232948000);
INSERT INTO "operation_outputs" VALUES('backfill-c27425d4927448b6b442660d3502231e-1',1,'run','null',NULL,NULL,1798232948076,1798232948117,'portable_json','tf-triage',1798232948000);
INSERT INTO "operation_outputs" VALUES('backfill-c27425d4927448b6b442660d3502231e-end',1,'run','null',NULL,NULL,1798232948152,1798232948162,'portable_json','tf-triage',1798232948000);
INSERT INTO "operation_outputs" VALUES('backfill-c27425d4927448b6b442660d3502231e-end-daily',1,'run','null',NULL,NULL,1798232948202,1798232948206,'portable_json','tf-triage',1798232948000);
INSERT INTO "operation_outputs" VALUES('8f6173c2-9859-4b38-9ae4-579b46bbaf92',1,'run','null',NULL,NULL,1798232948278,1798232948415,'portable_json','tf-triage',1798232948000);
INSERT INTO "operation_outputs" VALUES('857f369e-40e4-4d4a-a0f4-9d9c7d90285c',1,'run','null',NULL,NULL,1798232948471,1798232948536,'portable_json','tf-triage',1798232948000);
CREATE TABLE pacing (
	installation_id BIGINT NOT NULL, 
	next_write_at DOUBLE NOT NULL, 
	blocked_until DOUBLE NOT NULL, 
	PRIMARY KEY (installation_id)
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
INSERT INTO "queues" VALUES('B385880C3B08CAAEC74FDDD27D9D6B7C','live',NULL,64,NULL,NULL,1,1,1.0,1798232946000,1798232946838,'tf-triage',1,NULL,NULL,NULL);
INSERT INTO "queues" VALUES('B3017DB901DED6DC132ECD81FE8A92AD','background',NULL,2,NULL,NULL,1,1,1.0,1798232946000,1798232946847,'tf-triage',1,NULL,NULL,NULL);
CREATE TABLE records (
	repository_id BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	provisional BOOLEAN NOT NULL, 
	record TEXT NOT NULL, 
	PRIMARY KEY (repository_id, number), 
	FOREIGN KEY(repository_id) REFERENCES repositories (id) ON DELETE CASCADE
);
INSERT INTO "records" VALUES(1000,2,0,'{"live":true,"provisional":false,"comment_id":null,"comment_digest":null,"shows_findings":false,"comment_deleted":false,"own_labels":[],"refused_labels":[],"last_command_id":1012,"asked":false,"focus_comment_id":null,"pinned_rule":null,"retracted":true,"corrected_by_maintainer":true,"last_notice_id":0,"notice":null,"nearest_rules":[],"claim_withdrawn":false,"marked_original":null}');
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
INSERT INTO "repositories" VALUES(1000,1003,'example/terraform-provider-example',1.79823294790073108669e+09,1.79823294694677591329e+09,1,NULL,NULL,NULL,'ee57a74ca6791cc5',NULL,NULL,NULL);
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
INSERT INTO "workflow_input" VALUES('ee04e9ec-8b59-487f-9363-701fa69ae866','{"namedArgs":{},"positionalArgs":[{"id":"ee04e9ec-8b59-487f-9363-701fa69ae866","kind":"installed","installation_id":1003,"delivery":"ee04e9ec-8b59-487f-9363-701fa69ae866","repositories":{"1000":"example/terraform-provider-example"},"received_at":"2026-12-25T21:09:06.946776Z"}]}',1798232946000);
INSERT INTO "workflow_input" VALUES('ee04e9ec-8b59-487f-9363-701fa69ae866-1000','{"namedArgs":{},"positionalArgs":[{"id":"ee04e9ec-8b59-487f-9363-701fa69ae866-1000","kind":"daily","installation_id":1003,"delivery":"ee04e9ec-8b59-487f-9363-701fa69ae866","repository_id":1000}]}',1798232947000);
INSERT INTO "workflow_input" VALUES('backfill-c27425d4927448b6b442660d3502231e-1','{"namedArgs":{},"positionalArgs":[{"id":"backfill-c27425d4927448b6b442660d3502231e-1","kind":"backfill-page","installation_id":1003,"delivery":"ee04e9ec-8b59-487f-9363-701fa69ae866","repository_id":1000,"run":"c27425d4927448b6b442660d3502231e","page":1}]}',1798232948000);
INSERT INTO "workflow_input" VALUES('backfill-c27425d4927448b6b442660d3502231e-end','{"namedArgs":{},"positionalArgs":[{"id":"backfill-c27425d4927448b6b442660d3502231e-end","kind":"backfill-end","installation_id":1003,"delivery":"ee04e9ec-8b59-487f-9363-701fa69ae866","repository_id":1000,"run":"c27425d4927448b6b442660d3502231e"}]}',1798232948000);
INSERT INTO "workflow_input" VALUES('backfill-c27425d4927448b6b442660d3502231e-end-daily','{"namedArgs":{},"positionalArgs":[{"id":"backfill-c27425d4927448b6b442660d3502231e-end-daily","kind":"daily","installation_id":1003,"delivery":"ee04e9ec-8b59-487f-9363-701fa69ae866","repository_id":1000}]}',1798232948000);
INSERT INTO "workflow_input" VALUES('8f6173c2-9859-4b38-9ae4-579b46bbaf92','{"namedArgs":{},"positionalArgs":[{"id":"8f6173c2-9859-4b38-9ae4-579b46bbaf92","kind":"issue-opened","installation_id":1003,"delivery":"8f6173c2-9859-4b38-9ae4-579b46bbaf92","repository_id":1000,"repository":"example/terraform-provider-example","number":2,"received_at":"2026-12-25T21:09:08.236879Z"}]}',1798232948000);
INSERT INTO "workflow_input" VALUES('857f369e-40e4-4d4a-a0f4-9d9c7d90285c','{"namedArgs":{},"positionalArgs":[{"id":"857f369e-40e4-4d4a-a0f4-9d9c7d90285c","kind":"comment","installation_id":1003,"delivery":"857f369e-40e4-4d4a-a0f4-9d9c7d90285c","repository_id":1000,"repository":"example/terraform-provider-example","number":2,"comment_id":1012,"received_at":"2026-12-25T21:09:08.432870Z"}]}',1798232948000);
INSERT INTO "workflow_input" VALUES('c8fecb2b-e2e1-47b9-a6f6-953e80a355ed','{"namedArgs":{},"positionalArgs":[{"id":"c8fecb2b-e2e1-47b9-a6f6-953e80a355ed","kind":"issue-opened","installation_id":1003,"delivery":"c8fecb2b-e2e1-47b9-a6f6-953e80a355ed","repository_id":1000,"repository":"example/terraform-provider-example","number":3,"received_at":"2026-12-25T21:09:08.581991Z"}]}',1798232948000);
INSERT INTO "workflow_input" VALUES('0a333625-bbed-4bcb-b1eb-04e5f417fc87','{"namedArgs":{},"positionalArgs":[{"id":"0a333625-bbed-4bcb-b1eb-04e5f417fc87","kind":"issue-opened","installation_id":1003,"delivery":"0a333625-bbed-4bcb-b1eb-04e5f417fc87","repository_id":1000,"repository":"example/terraform-provider-example","number":4,"received_at":"2026-12-25T21:09:08.616970Z"}]}',1798232948000);
INSERT INTO "workflow_input" VALUES('f92237ae-0dfa-4407-a36e-25e2dab4bd55','{"namedArgs":{},"positionalArgs":[{"id":"f92237ae-0dfa-4407-a36e-25e2dab4bd55","kind":"comment","installation_id":1003,"delivery":"f92237ae-0dfa-4407-a36e-25e2dab4bd55","repository_id":1000,"repository":"example/terraform-provider-example","number":1,"comment_id":50005,"received_at":"2026-12-25T21:09:08.624887Z"}]}',1798232948000);
CREATE TABLE workflow_output (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    output TEXT,
    error TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
INSERT INTO "workflow_output" VALUES('ee04e9ec-8b59-487f-9363-701fa69ae866','null',NULL,1798232947000);
INSERT INTO "workflow_output" VALUES('ee04e9ec-8b59-487f-9363-701fa69ae866-1000','null',NULL,1798232948000);
INSERT INTO "workflow_output" VALUES('backfill-c27425d4927448b6b442660d3502231e-1','null',NULL,1798232948000);
INSERT INTO "workflow_output" VALUES('backfill-c27425d4927448b6b442660d3502231e-end','null',NULL,1798232948000);
INSERT INTO "workflow_output" VALUES('backfill-c27425d4927448b6b442660d3502231e-end-daily','null',NULL,1798232948000);
INSERT INTO "workflow_output" VALUES('8f6173c2-9859-4b38-9ae4-579b46bbaf92','null',NULL,1798232948000);
INSERT INTO "workflow_output" VALUES('857f369e-40e4-4d4a-a0f4-9d9c7d90285c','null',NULL,1798232948000);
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
INSERT INTO "workflow_status" VALUES('ee04e9ec-8b59-487f-9363-701fa69ae866','SUCCESS','job',NULL,NULL,NULL,NULL,NULL,NULL,'main',1798232946000,1798232947000,'1',NULL,NULL,NULL,1,'live',NULL,NULL,NULL,1798232947000,NULL,0,'1003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798232947000,'null',NULL,NULL,0,'tf-triage','8da08131-bf93-440a-989d-32734558dd9d',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('ee04e9ec-8b59-487f-9363-701fa69ae866-1000','SUCCESS','job',NULL,NULL,NULL,NULL,NULL,NULL,'main',1798232947000,1798232948000,'1',NULL,NULL,NULL,1,'live',NULL,NULL,NULL,1798232947000,NULL,0,'1003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798232948000,'null',NULL,NULL,0,'tf-triage','7daa018c-ec2c-4e10-8274-5a76b0506e2e',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('backfill-c27425d4927448b6b442660d3502231e-1','SUCCESS','job',NULL,NULL,NULL,NULL,NULL,NULL,'main',1798232948000,1798232948000,'1',NULL,NULL,NULL,1,'background',NULL,NULL,NULL,1798232948000,NULL,0,'1003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798232948000,'null',NULL,NULL,0,'tf-triage','13aa35c4-71d2-4f1a-b750-46f84ef2ad66',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('backfill-c27425d4927448b6b442660d3502231e-end','SUCCESS','job',NULL,NULL,NULL,NULL,NULL,NULL,'main',1798232948000,1798232948000,'1',NULL,NULL,NULL,1,'live',NULL,NULL,NULL,1798232948000,NULL,0,'1003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798232948000,'null',NULL,NULL,0,'tf-triage','1ef1f019-49f5-4826-a570-50ea68a65ded',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('backfill-c27425d4927448b6b442660d3502231e-end-daily','SUCCESS','job',NULL,NULL,NULL,NULL,NULL,NULL,'main',1798232948000,1798232948000,'1',NULL,NULL,NULL,1,'live',NULL,NULL,NULL,1798232948000,NULL,0,'1003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798232948000,'null',NULL,NULL,0,'tf-triage','8fbbd7f6-3ef3-4d4c-8281-9cb1d37e22ab',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('8f6173c2-9859-4b38-9ae4-579b46bbaf92','SUCCESS','job',NULL,NULL,NULL,NULL,NULL,NULL,'main',1798232948000,1798232948000,'1',NULL,NULL,NULL,1,'live',NULL,NULL,NULL,1798232948000,NULL,0,'1003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798232948000,'null',NULL,NULL,0,'tf-triage','4dac8ba0-77f5-4f5b-b6d2-61a0eabf74cc',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('857f369e-40e4-4d4a-a0f4-9d9c7d90285c','SUCCESS','job',NULL,NULL,NULL,NULL,NULL,NULL,'main',1798232948000,1798232948000,'1',NULL,NULL,NULL,1,'live',NULL,NULL,NULL,1798232948000,NULL,0,'1003',NULL,NULL,NULL,'portable_json',NULL,0,0,1798232948000,'null',NULL,NULL,0,'tf-triage','3861f65e-7468-49b2-a6d2-caa2604d61af',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('c8fecb2b-e2e1-47b9-a6f6-953e80a355ed','PENDING','job',NULL,NULL,NULL,NULL,NULL,NULL,'main',1798232948000,1798232948000,'1',NULL,NULL,NULL,1,'live',NULL,NULL,NULL,1798232948000,NULL,0,'1003',NULL,'6c41a44f-4832-4537-94a5-46c7179fe0e0',NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'tf-triage','d5d1182d-29da-460b-b23a-33a734279304',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('0a333625-bbed-4bcb-b1eb-04e5f417fc87','ENQUEUED','job',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1798232948000,1798232948000,'1',NULL,NULL,NULL,0,'live',NULL,NULL,NULL,NULL,NULL,0,'1003',NULL,NULL,NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'tf-triage','dfcfd234-d788-453c-a72b-b13e14858cba',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('f92237ae-0dfa-4407-a36e-25e2dab4bd55','ENQUEUED','job',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1798232948000,1798232948000,'1',NULL,NULL,NULL,0,'live',NULL,NULL,NULL,NULL,NULL,0,'1003',NULL,NULL,NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'tf-triage','c5fffc0e-a5f4-4ac3-ad27-c262e1dab9ce',NULL,NULL,NULL,NULL,NULL);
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
