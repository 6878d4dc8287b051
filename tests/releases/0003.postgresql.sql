SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA dbos;
CREATE FUNCTION dbos.enqueue_workflow(workflow_name text, queue_name text, positional_args json[] DEFAULT ARRAY[]::json[], named_args json DEFAULT '{}'::json, class_name text DEFAULT NULL::text, config_name text DEFAULT NULL::text, workflow_id text DEFAULT NULL::text, app_version text DEFAULT NULL::text, timeout_ms bigint DEFAULT NULL::bigint, deadline_epoch_ms bigint DEFAULT NULL::bigint, deduplication_id text DEFAULT NULL::text, priority integer DEFAULT NULL::integer, queue_partition_key text DEFAULT NULL::text, authenticated_user text DEFAULT NULL::text, authenticated_roles text DEFAULT NULL::text, delay_until_epoch_ms bigint DEFAULT NULL::bigint, application_name text DEFAULT NULL::text, object_name text DEFAULT NULL::text, object_id text DEFAULT NULL::text) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    v_workflow_id TEXT;
    v_serialized_inputs TEXT;
    v_owner_xid TEXT;
    v_recovery_attempts INT4 := 0;
    v_priority INT4;
    v_status TEXT;
BEGIN
    -- Validate required parameters
    IF workflow_name IS NULL OR workflow_name = '' THEN
        RAISE EXCEPTION 'Workflow name cannot be null or empty';
    END IF;
    IF queue_name IS NULL OR queue_name = '' THEN
        RAISE EXCEPTION 'Queue name cannot be null or empty';
    END IF;
    IF named_args IS NOT NULL AND jsonb_typeof(named_args::jsonb) != 'object' THEN
        RAISE EXCEPTION 'Named args must be a JSON object';
    END IF;
    IF workflow_id IS NOT NULL AND workflow_id = '' THEN
        RAISE EXCEPTION 'Workflow ID cannot be an empty string if provided.';
    END IF;
    IF delay_until_epoch_ms IS NOT NULL AND delay_until_epoch_ms < 0 THEN
        RAISE EXCEPTION 'delay_until_epoch_ms must be >= 0';
    END IF;
    IF (object_name IS NULL) != (object_id IS NULL) THEN
        RAISE EXCEPTION 'object_name and object_id must be given together';
    END IF;
    IF object_name = '' OR object_id = '' THEN
        RAISE EXCEPTION 'object_name and object_id cannot be empty strings';
    END IF;
    IF object_name IS NOT NULL AND (class_name IS NOT NULL OR config_name IS NOT NULL) THEN
        RAISE EXCEPTION 'object_name and object_id cannot be combined with class_name or config_name';
    END IF;
    v_workflow_id := COALESCE(workflow_id, gen_random_uuid()::TEXT);
    v_owner_xid := gen_random_uuid()::TEXT;
    v_priority := COALESCE(priority, 0);
    v_serialized_inputs := json_build_object(
        'positionalArgs', positional_args,
        'namedArgs', named_args
    )::TEXT;
    v_status := CASE WHEN delay_until_epoch_ms IS NULL THEN 'ENQUEUED' ELSE 'DELAYED' END;
    INSERT INTO "dbos".workflow_status (
        workflow_uuid, status,
        name, class_name, config_name,
        queue_name, deduplication_id, priority, queue_partition_key,
        application_version,
        recovery_attempts,
        workflow_timeout_ms, workflow_deadline_epoch_ms,
        parent_workflow_id, owner_xid, serialization,
        authenticated_user, authenticated_roles,
        delay_until_epoch_ms, application_name,
        object_name, object_id
    ) VALUES (
        v_workflow_id, v_status,
        workflow_name, class_name, config_name,
        queue_name, deduplication_id, v_priority, queue_partition_key,
        app_version,
        v_recovery_attempts,
        timeout_ms, deadline_epoch_ms,
        NULL, v_owner_xid, 'portable_json',
        authenticated_user, authenticated_roles,
        delay_until_epoch_ms, application_name,
        object_name, object_id
    )
    ON CONFLICT (workflow_uuid)
    DO UPDATE SET
        updated_at = EXCLUDED.updated_at;
    INSERT INTO "dbos".workflow_input (
        workflow_uuid, inputs
    ) VALUES (
        v_workflow_id, v_serialized_inputs
    )
    ON CONFLICT (workflow_uuid) DO NOTHING;
    RETURN v_workflow_id;
EXCEPTION
    WHEN unique_violation THEN
        RAISE EXCEPTION 'DBOS queue duplicated'
            USING DETAIL = format('Workflow %s with queue %s and deduplication ID %s already exists', v_workflow_id, queue_name, deduplication_id),
                ERRCODE = 'unique_violation';
END;
$$;
CREATE FUNCTION dbos.notifications_function() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    payload text := NEW.destination_uuid || '::' || NEW.topic;
BEGIN
    PERFORM pg_notify('dbos_notifications_channel', payload);
    RETURN NEW;
END;
$$;
CREATE FUNCTION dbos.send_message(destination_id text, message json, topic text DEFAULT NULL::text, message_id text DEFAULT NULL::text) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    v_topic TEXT := COALESCE(topic, '__null__topic__');
    v_message_id TEXT := COALESCE(message_id, gen_random_uuid()::TEXT);
BEGIN
    INSERT INTO "dbos".notifications (
        destination_uuid, topic, message, message_uuid, serialization
    ) VALUES (
        destination_id, v_topic, message, v_message_id, 'portable_json'
    )
    ON CONFLICT (message_uuid) DO NOTHING;
    UPDATE "dbos".workflow_status
    -- Status is tested in SET, not WHERE, so the planner cannot scan idx_workflow_status_suspended.
    SET delay_until_epoch_ms = CASE WHEN status = 'SUSPENDED' THEN 0 ELSE delay_until_epoch_ms END
    WHERE workflow_uuid = destination_id
        AND suspend_key = v_topic;
EXCEPTION
    WHEN foreign_key_violation THEN
        RAISE EXCEPTION 'DBOS non-existent workflow'
            USING DETAIL = format('Destination workflow %s does not exist', destination_id),
                ERRCODE = 'foreign_key_violation';
END;
$$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE dbos.application_versions (
    version_id text NOT NULL,
    version_name text NOT NULL,
    version_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    application_name text
);
CREATE TABLE dbos.dbos_migrations (
    version bigint NOT NULL
);
CREATE TABLE dbos.durable_object_state (
    application_name text NOT NULL,
    object_name text NOT NULL,
    object_id text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE dbos.event_dispatch_kv (
    service_name text NOT NULL,
    workflow_fn_name text NOT NULL,
    key text NOT NULL,
    value text,
    update_seq numeric(38,0),
    update_time numeric(38,15)
);
CREATE TABLE dbos.external_objects (
    object_key text NOT NULL,
    store_id text NOT NULL,
    workflow_uuid text NOT NULL,
    created_at bigint NOT NULL
);
CREATE TABLE dbos.notifications (
    message_uuid text DEFAULT gen_random_uuid() NOT NULL,
    destination_uuid text NOT NULL,
    topic text,
    message text NOT NULL,
    created_at_epoch_ms bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    serialization text,
    consumed boolean DEFAULT false NOT NULL,
    consumed_by_function_id integer
);
CREATE TABLE dbos.operation_outputs (
    workflow_uuid text NOT NULL,
    function_id integer NOT NULL,
    function_name text DEFAULT ''::text NOT NULL,
    output text,
    error text,
    child_workflow_id text,
    started_at_epoch_ms bigint,
    completed_at_epoch_ms bigint,
    serialization text,
    application_name text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE dbos.queues (
    queue_id text DEFAULT (gen_random_uuid())::text NOT NULL,
    name text NOT NULL,
    concurrency integer,
    worker_concurrency integer,
    rate_limit_max integer,
    rate_limit_period_sec double precision,
    priority_enabled boolean DEFAULT false NOT NULL,
    partition_queue boolean DEFAULT false NOT NULL,
    polling_interval_sec double precision DEFAULT 1.0 NOT NULL,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL,
    application_name text,
    partition_concurrency integer,
    partition_worker_concurrency integer,
    partition_rate_limit_max integer,
    partition_rate_limit_period_sec double precision
);
CREATE TABLE dbos.streams (
    workflow_uuid text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    "offset" integer NOT NULL,
    function_id integer DEFAULT 0 NOT NULL,
    serialization text
);
CREATE TABLE dbos.workflow_events (
    workflow_uuid text NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text
);
CREATE TABLE dbos.workflow_events_history (
    workflow_uuid text NOT NULL,
    function_id integer NOT NULL,
    key text NOT NULL,
    value text NOT NULL,
    serialization text
);
CREATE TABLE dbos.workflow_input (
    workflow_uuid text NOT NULL,
    inputs text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE dbos.workflow_output (
    workflow_uuid text NOT NULL,
    output text,
    error text,
    retention_timestamp bigint DEFAULT ((EXTRACT(epoch FROM now()) * 1000.0))::bigint NOT NULL
);
CREATE TABLE dbos.workflow_schedules (
    schedule_id text NOT NULL,
    schedule_name text NOT NULL,
    workflow_name text NOT NULL,
    workflow_class_name text,
    schedule text NOT NULL,
    status text DEFAULT 'ACTIVE'::text NOT NULL,
    context text NOT NULL,
    last_fired_at text,
    automatic_backfill boolean DEFAULT false NOT NULL,
    cron_timezone text,
    queue_name text,
    application_name text,
    object_name text,
    object_id text,
    queue_partition_key text
);
CREATE TABLE dbos.workflow_status (
    workflow_uuid text NOT NULL,
    status text,
    name text,
    authenticated_user text,
    assumed_role text,
    authenticated_roles text,
    request text,
    output text,
    error text,
    executor_id text,
    created_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL,
    updated_at bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * 1000.0))::bigint NOT NULL,
    application_version text,
    application_id text,
    class_name character varying(255) DEFAULT NULL::character varying,
    config_name character varying(255) DEFAULT NULL::character varying,
    recovery_attempts bigint DEFAULT 0,
    queue_name text,
    workflow_timeout_ms bigint,
    workflow_deadline_epoch_ms bigint,
    inputs text,
    started_at_epoch_ms bigint,
    deduplication_id text,
    priority integer DEFAULT 0 NOT NULL,
    queue_partition_key text,
    forked_from text,
    owner_xid text,
    parent_workflow_id text,
    serialization text,
    delay_until_epoch_ms bigint,
    was_forked_from boolean DEFAULT false NOT NULL,
    rate_limited boolean DEFAULT false NOT NULL,
    completed_at bigint,
    attributes jsonb,
    schedule_name text,
    debounce_deadline_epoch_ms bigint,
    is_debounced boolean DEFAULT false NOT NULL,
    application_name text,
    creator_xid text,
    suspend_key text,
    archive_pending boolean,
    result_waiter_ids text[],
    object_name text,
    object_id text
);
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.entries (
    repository_id bigint NOT NULL,
    number integer NOT NULL,
    updated_at double precision NOT NULL,
    digest text NOT NULL,
    entry text NOT NULL
);
CREATE TABLE public.lookup_keys (
    repository_id bigint NOT NULL,
    number integer NOT NULL,
    key bigint NOT NULL,
    closed_at double precision
);
CREATE TABLE public.pacing (
    installation_id bigint NOT NULL,
    next_write_at double precision NOT NULL,
    blocked_until double precision NOT NULL
);
CREATE TABLE public.probe (
    id integer NOT NULL,
    filler bytea NOT NULL
);
CREATE TABLE public.records (
    repository_id bigint NOT NULL,
    number integer NOT NULL,
    provisional boolean NOT NULL,
    record text NOT NULL
);
CREATE TABLE public.repositories (
    id bigint NOT NULL,
    installation_id bigint NOT NULL,
    name text NOT NULL,
    first_seen_at double precision NOT NULL,
    installed_at double precision,
    config_read boolean NOT NULL,
    config_text text,
    config_fault text,
    config_fault_told text,
    index_digest text,
    index_run text,
    summary_issue integer,
    summarised_until double precision
);
INSERT INTO dbos.application_versions VALUES ('7a609b37-cb6b-4f35-8c72-e8742cfa4d19', '1', 1798589177975, 1798589177975, 'tf-triage');
INSERT INTO dbos.dbos_migrations VALUES (142);
INSERT INTO dbos.queues VALUES ('00a6c8c6-2e0f-4c1d-a4a6-df69a67fc44b', 'live', NULL, 64, NULL, NULL, true, true, 1, 1798589178079, 1798589178077, 'tf-triage', 1, NULL, NULL, NULL);
INSERT INTO dbos.queues VALUES ('2cbfa598-2f2a-435a-b60b-07ababdb93d1', 'background', NULL, 2, NULL, NULL, true, true, 1, 1798589178100, 1798589178099, 'tf-triage', 1, NULL, NULL, NULL);
INSERT INTO dbos.workflow_input VALUES ('8d8607d2-e088-4336-8772-9efad261bdf6', '{"namedArgs":{},"positionalArgs":[{"id":"8d8607d2-e088-4336-8772-9efad261bdf6","kind":"installed","installation_id":1003,"delivery":"8d8607d2-e088-4336-8772-9efad261bdf6","repositories":{"1000":"example/terraform-provider-example"},"received_at":"2026-12-30T00:06:18.219298Z"}]}', 1798589178241);
INSERT INTO dbos.workflow_input VALUES ('8d8607d2-e088-4336-8772-9efad261bdf6-1000', '{"namedArgs":{},"positionalArgs":[{"id":"8d8607d2-e088-4336-8772-9efad261bdf6-1000","kind":"daily","installation_id":1003,"delivery":"8d8607d2-e088-4336-8772-9efad261bdf6","repository_id":1000}]}', 1798589179150);
INSERT INTO dbos.workflow_input VALUES ('backfill-06c0ef46d28e48c59ac4507996ae4d4e-1', '{"namedArgs":{},"positionalArgs":[{"id":"backfill-06c0ef46d28e48c59ac4507996ae4d4e-1","kind":"backfill-page","installation_id":1003,"delivery":"8d8607d2-e088-4336-8772-9efad261bdf6","repository_id":1000,"run":"06c0ef46d28e48c59ac4507996ae4d4e","page":1}]}', 1798589179258);
INSERT INTO dbos.workflow_input VALUES ('backfill-06c0ef46d28e48c59ac4507996ae4d4e-end', '{"namedArgs":{},"positionalArgs":[{"id":"backfill-06c0ef46d28e48c59ac4507996ae4d4e-end","kind":"backfill-end","installation_id":1003,"delivery":"8d8607d2-e088-4336-8772-9efad261bdf6","repository_id":1000,"run":"06c0ef46d28e48c59ac4507996ae4d4e"}]}', 1798589179398);
INSERT INTO dbos.workflow_input VALUES ('backfill-06c0ef46d28e48c59ac4507996ae4d4e-end-daily', '{"namedArgs":{},"positionalArgs":[{"id":"backfill-06c0ef46d28e48c59ac4507996ae4d4e-end-daily","kind":"daily","installation_id":1003,"delivery":"8d8607d2-e088-4336-8772-9efad261bdf6","repository_id":1000}]}', 1798589179468);
INSERT INTO dbos.workflow_input VALUES ('8c72a067-183f-4978-b0b1-8a11b769ca68', '{"namedArgs":{},"positionalArgs":[{"id":"8c72a067-183f-4978-b0b1-8a11b769ca68","kind":"issue-opened","installation_id":1003,"delivery":"8c72a067-183f-4978-b0b1-8a11b769ca68","repository_id":1000,"repository":"example/terraform-provider-example","number":2,"received_at":"2026-12-30T00:06:19.569147Z"}]}', 1798589179573);
INSERT INTO dbos.workflow_input VALUES ('feeca673-76da-4ff0-91a6-bcd3163df2ea', '{"namedArgs":{},"positionalArgs":[{"id":"feeca673-76da-4ff0-91a6-bcd3163df2ea","kind":"comment","installation_id":1003,"delivery":"feeca673-76da-4ff0-91a6-bcd3163df2ea","repository_id":1000,"repository":"example/terraform-provider-example","number":2,"comment_id":1012,"received_at":"2026-12-30T00:06:19.907484Z"}]}', 1798589179911);
INSERT INTO dbos.workflow_input VALUES ('0b47becf-91c9-44a1-8b93-1f6a96d52c06', '{"namedArgs":{},"positionalArgs":[{"id":"0b47becf-91c9-44a1-8b93-1f6a96d52c06","kind":"issue-opened","installation_id":1003,"delivery":"0b47becf-91c9-44a1-8b93-1f6a96d52c06","repository_id":1000,"repository":"example/terraform-provider-example","number":3,"received_at":"2026-12-30T00:06:20.052990Z"}]}', 1798589180056);
INSERT INTO dbos.workflow_input VALUES ('ebae9509-69a4-4282-aded-9e0a5fa2c090', '{"namedArgs":{},"positionalArgs":[{"id":"ebae9509-69a4-4282-aded-9e0a5fa2c090","kind":"issue-opened","installation_id":1003,"delivery":"ebae9509-69a4-4282-aded-9e0a5fa2c090","repository_id":1000,"repository":"example/terraform-provider-example","number":4,"received_at":"2026-12-30T00:06:20.089793Z"}]}', 1798589180092);
INSERT INTO dbos.workflow_input VALUES ('870c7a68-e886-4dbe-ade1-c7344bd022b2', '{"namedArgs":{},"positionalArgs":[{"id":"870c7a68-e886-4dbe-ade1-c7344bd022b2","kind":"comment","installation_id":1003,"delivery":"870c7a68-e886-4dbe-ade1-c7344bd022b2","repository_id":1000,"repository":"example/terraform-provider-example","number":1,"comment_id":50005,"received_at":"2026-12-30T00:06:20.096486Z"}]}', 1798589180099);
INSERT INTO dbos.workflow_output VALUES ('8d8607d2-e088-4336-8772-9efad261bdf6', 'null', NULL, 1798589179160);
INSERT INTO dbos.workflow_output VALUES ('8d8607d2-e088-4336-8772-9efad261bdf6-1000', 'null', NULL, 1798589179263);
INSERT INTO dbos.workflow_output VALUES ('backfill-06c0ef46d28e48c59ac4507996ae4d4e-1', 'null', NULL, 1798589179402);
INSERT INTO dbos.workflow_output VALUES ('backfill-06c0ef46d28e48c59ac4507996ae4d4e-end', 'null', NULL, 1798589179476);
INSERT INTO dbos.workflow_output VALUES ('backfill-06c0ef46d28e48c59ac4507996ae4d4e-end-daily', 'null', NULL, 1798589179530);
INSERT INTO dbos.workflow_output VALUES ('8c72a067-183f-4978-b0b1-8a11b769ca68', 'null', NULL, 1798589179882);
INSERT INTO dbos.workflow_output VALUES ('feeca673-76da-4ff0-91a6-bcd3163df2ea', 'null', NULL, 1798589180029);
INSERT INTO dbos.workflow_status VALUES ('8d8607d2-e088-4336-8772-9efad261bdf6', 'SUCCESS', 'job', NULL, NULL, NULL, NULL, NULL, NULL, '1691138449771648669', 1798589178237, 1798589179160, '1', NULL, NULL, NULL, 1, 'live', NULL, NULL, NULL, 1798589179080, NULL, 2, '1003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798589179160, 'null', NULL, NULL, false, 'tf-triage', '5dd6f8a6-65f2-49a7-a3d7-6afa4300b2e8', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('8d8607d2-e088-4336-8772-9efad261bdf6-1000', 'SUCCESS', 'job', NULL, NULL, NULL, NULL, NULL, NULL, '1691138449771648669', 1798589179148, 1798589179263, '1', NULL, NULL, NULL, 1, 'live', NULL, NULL, NULL, 1798589179191, NULL, 2, '1003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798589179263, 'null', NULL, NULL, false, 'tf-triage', '15e4bd83-3086-4a4f-b305-d732de97b0a7', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('backfill-06c0ef46d28e48c59ac4507996ae4d4e-1', 'SUCCESS', 'job', NULL, NULL, NULL, NULL, NULL, NULL, '1691138449771648669', 1798589179256, 1798589179402, '1', NULL, NULL, NULL, 1, 'background', NULL, NULL, NULL, 1798589179281, NULL, 2, '1003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798589179402, 'null', NULL, NULL, false, 'tf-triage', 'aa989cc9-b74f-406c-a78f-c4f803a5f2b7', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('backfill-06c0ef46d28e48c59ac4507996ae4d4e-end', 'SUCCESS', 'job', NULL, NULL, NULL, NULL, NULL, NULL, '1691138449771648669', 1798589179397, 1798589179476, '1', NULL, NULL, NULL, 1, 'live', NULL, NULL, NULL, 1798589179424, NULL, 2, '1003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798589179476, 'null', NULL, NULL, false, 'tf-triage', '4f4ed54d-6aec-422b-aa71-37097f31fd12', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('backfill-06c0ef46d28e48c59ac4507996ae4d4e-end-daily', 'SUCCESS', 'job', NULL, NULL, NULL, NULL, NULL, NULL, '1691138449771648669', 1798589179467, 1798589179530, '1', NULL, NULL, NULL, 1, 'live', NULL, NULL, NULL, 1798589179499, NULL, 2, '1003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798589179530, 'null', NULL, NULL, false, 'tf-triage', '1748f2ac-4dca-4142-b107-4534e10a09c2', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('8c72a067-183f-4978-b0b1-8a11b769ca68', 'SUCCESS', 'job', NULL, NULL, NULL, NULL, NULL, NULL, '1691138449771648669', 1798589179572, 1798589179882, '1', NULL, NULL, NULL, 1, 'live', NULL, NULL, NULL, 1798589179601, NULL, 2, '1003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798589179882, 'null', NULL, NULL, false, 'tf-triage', 'ee9b975e-55af-47ec-a3b5-285450b1b9a1', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('feeca673-76da-4ff0-91a6-bcd3163df2ea', 'SUCCESS', 'job', NULL, NULL, NULL, NULL, NULL, NULL, '1691138449771648669', 1798589179910, 1798589180029, '1', NULL, NULL, NULL, 1, 'live', NULL, NULL, NULL, 1798589179934, NULL, 1, '1003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798589180029, 'null', NULL, NULL, false, 'tf-triage', 'cbe17db4-1edf-4862-b989-036443b85e01', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('0b47becf-91c9-44a1-8b93-1f6a96d52c06', 'PENDING', 'job', NULL, NULL, NULL, NULL, NULL, NULL, '1691138449771648669', 1798589180055, 1798589180071, '1', NULL, NULL, NULL, 1, 'live', NULL, NULL, NULL, 1798589180071, NULL, 2, '1003', NULL, '2425735d-eca0-46ad-878a-dc00a3913e69', NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'tf-triage', '02f75fb0-b236-447e-9711-8cb022b006e4', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('ebae9509-69a4-4282-aded-9e0a5fa2c090', 'ENQUEUED', 'job', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798589180091, 1798589180091, '1', NULL, NULL, NULL, 0, 'live', NULL, NULL, NULL, NULL, NULL, 2, '1003', NULL, NULL, NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'tf-triage', '52379660-b368-46da-bee9-0cb44d538370', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('870c7a68-e886-4dbe-ade1-c7344bd022b2', 'ENQUEUED', 'job', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798589180098, 1798589180098, '1', NULL, NULL, NULL, 0, 'live', NULL, NULL, NULL, NULL, NULL, 1, '1003', NULL, NULL, NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'tf-triage', '98b117c1-0812-48e2-b6d5-7b285ca616b8', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.alembic_version VALUES ('0003');
INSERT INTO public.entries VALUES (1000, 1, 1577836800, 'ef5260022313038f', '{"number":1,"created_at":"2020-01-01T00:00:00Z","updated_at":"2020-01-01T00:00:00Z","closed_at":null,"resolution":null,"lead":{"signature":"inconsistent-result","cause":"case-normalized","rule":"case-changed","owner":"provider","resource_type":"example_cache","attribute":"tier","provider_version":null,"is_inside":false},"fingerprints":[{"signature":"inconsistent-result","resource_type":"example_cache","attribute":"a4d94230e100156b.a4d94230e100156b","change":"respelled/case/lower-cased","vanished":false,"whole_block":false,"panic":null,"grouping":"place","cause":"case-normalized","crash":null,"go_type":null,"hints":[38794],"under_key":false,"shown":{"path":"tier","is_inside":false}}],"duplicate_of":null,"regression_of":null,"labelled_duplicate":false,"awaits_fix_of":null,"fix":null,"closure":null,"guidance":{"note":null,"choice":null},"corrected_rule":null,"thread_unread":false,"log_unread":false}');
INSERT INTO public.entries VALUES (1000, 2, 1798589179, 'ef5260022313038f', '{"number":2,"created_at":"2026-12-30T00:06:19Z","updated_at":"2026-12-30T00:06:19Z","closed_at":null,"resolution":null,"lead":null,"fingerprints":[],"duplicate_of":null,"regression_of":null,"labelled_duplicate":false,"awaits_fix_of":null,"fix":null,"closure":null,"guidance":{"note":null,"choice":null},"corrected_rule":"object-vanished","thread_unread":false,"log_unread":false}');
INSERT INTO public.lookup_keys VALUES (1000, 1, -4628661687540653649, NULL);
INSERT INTO public.lookup_keys VALUES (1000, 1, -1349768847249078801, NULL);
INSERT INTO public.lookup_keys VALUES (1000, 1, -6692409021294494603, NULL);
INSERT INTO public.lookup_keys VALUES (1000, 1, 6265133034490722362, NULL);
INSERT INTO public.lookup_keys VALUES (1000, 1, 5405848566375453340, NULL);
INSERT INTO public.records VALUES (1000, 2, false, '{"live": true, "read_up_to": 1012, "last_command_id": 1012, "asked": false, "focus_comment_id": null, "pinned_rule": null, "pinned_at": 1012, "retracted": true, "corrected_by_maintainer": true, "note": null, "notes_after": 1012, "last_notice_id": 0, "notice": null, "nearest_rules": [], "claim_withdrawn": false, "marked_original": null, "refused_labels": [], "comment_id": null, "comment_digest": null, "shows_findings": false, "comment_deleted": false, "own_labels": []}');
INSERT INTO public.repositories VALUES (1000, 1003, 'example/terraform-provider-example', 1798589179.13448, 1798589178.219298, true, NULL, NULL, NULL, 'ef5260022313038f', NULL, NULL, NULL);
ALTER TABLE ONLY dbos.application_versions
    ADD CONSTRAINT application_versions_pkey PRIMARY KEY (version_id);
ALTER TABLE ONLY dbos.application_versions
    ADD CONSTRAINT application_versions_version_name_key UNIQUE (version_name);
ALTER TABLE ONLY dbos.dbos_migrations
    ADD CONSTRAINT dbos_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY dbos.durable_object_state
    ADD CONSTRAINT durable_object_state_pkey PRIMARY KEY (application_name, object_name, object_id, key);
ALTER TABLE ONLY dbos.event_dispatch_kv
    ADD CONSTRAINT event_dispatch_kv_pkey PRIMARY KEY (service_name, workflow_fn_name, key);
ALTER TABLE ONLY dbos.external_objects
    ADD CONSTRAINT external_objects_pkey PRIMARY KEY (store_id, object_key);
ALTER TABLE ONLY dbos.notifications
    ADD CONSTRAINT notifications_pkey PRIMARY KEY (message_uuid);
ALTER TABLE ONLY dbos.operation_outputs
    ADD CONSTRAINT operation_outputs_pkey PRIMARY KEY (workflow_uuid, function_id);
ALTER TABLE ONLY dbos.queues
    ADD CONSTRAINT queues_name_key UNIQUE (name);
ALTER TABLE ONLY dbos.queues
    ADD CONSTRAINT queues_pkey PRIMARY KEY (queue_id);
ALTER TABLE ONLY dbos.streams
    ADD CONSTRAINT streams_pkey PRIMARY KEY (workflow_uuid, key, "offset");
ALTER TABLE ONLY dbos.workflow_events_history
    ADD CONSTRAINT workflow_events_history_pkey PRIMARY KEY (workflow_uuid, function_id, key);
ALTER TABLE ONLY dbos.workflow_events
    ADD CONSTRAINT workflow_events_pkey PRIMARY KEY (workflow_uuid, key);
ALTER TABLE ONLY dbos.workflow_input
    ADD CONSTRAINT workflow_input_pkey PRIMARY KEY (workflow_uuid);
ALTER TABLE ONLY dbos.workflow_output
    ADD CONSTRAINT workflow_output_pkey PRIMARY KEY (workflow_uuid);
ALTER TABLE ONLY dbos.workflow_schedules
    ADD CONSTRAINT workflow_schedules_pkey PRIMARY KEY (schedule_id);
ALTER TABLE ONLY dbos.workflow_schedules
    ADD CONSTRAINT workflow_schedules_schedule_name_key UNIQUE (schedule_name);
ALTER TABLE ONLY dbos.workflow_status
    ADD CONSTRAINT workflow_status_pkey PRIMARY KEY (workflow_uuid);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_pkey PRIMARY KEY (repository_id, number);
ALTER TABLE ONLY public.lookup_keys
    ADD CONSTRAINT lookup_keys_pkey PRIMARY KEY (repository_id, number, key);
ALTER TABLE ONLY public.pacing
    ADD CONSTRAINT pacing_pkey PRIMARY KEY (installation_id);
ALTER TABLE ONLY public.probe
    ADD CONSTRAINT probe_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.records
    ADD CONSTRAINT records_pkey PRIMARY KEY (repository_id, number);
ALTER TABLE ONLY public.repositories
    ADD CONSTRAINT repositories_pkey PRIMARY KEY (id);
CREATE INDEX idx_application_versions_owner_timestamp ON dbos.application_versions USING btree (application_name, version_timestamp DESC);
CREATE INDEX idx_application_versions_timestamp ON dbos.application_versions USING btree (version_timestamp DESC);
CREATE INDEX idx_external_objects_store_created_at ON dbos.external_objects USING btree (store_id, created_at);
CREATE INDEX idx_operation_outputs_completed_at_function_name_v2 ON dbos.operation_outputs USING btree (completed_at_epoch_ms, function_name) INCLUDE (application_name);
CREATE INDEX idx_operation_outputs_retention ON dbos.operation_outputs USING btree (retention_timestamp);
CREATE INDEX idx_workflow_input_retention ON dbos.workflow_input USING btree (retention_timestamp);
CREATE INDEX idx_workflow_output_retention ON dbos.workflow_output USING btree (retention_timestamp);
CREATE INDEX idx_workflow_status_archive_pending ON dbos.workflow_status USING btree (application_name, completed_at, workflow_uuid) WHERE (archive_pending IS TRUE);
CREATE INDEX idx_workflow_status_attributes ON dbos.workflow_status USING gin (attributes) WHERE (attributes IS NOT NULL);
CREATE INDEX idx_workflow_status_completed_at ON dbos.workflow_status USING btree (completed_at) WHERE (completed_at IS NOT NULL);
CREATE INDEX idx_workflow_status_deadline_v2 ON dbos.workflow_status USING btree (workflow_deadline_epoch_ms) WHERE ((status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text, 'DELAYED'::text, 'SUSPENDED'::text])) AND (workflow_deadline_epoch_ms IS NOT NULL));
CREATE INDEX idx_workflow_status_delayed ON dbos.workflow_status USING btree (delay_until_epoch_ms) WHERE (status = 'DELAYED'::text);
CREATE INDEX idx_workflow_status_failed ON dbos.workflow_status USING btree (status, created_at) WHERE (status = ANY (ARRAY['ERROR'::text, 'CANCELLED'::text, 'MAX_RECOVERY_ATTEMPTS_EXCEEDED'::text]));
CREATE INDEX idx_workflow_status_forked_from ON dbos.workflow_status USING btree (forked_from) WHERE (forked_from IS NOT NULL);
CREATE INDEX idx_workflow_status_in_flight_v2 ON dbos.workflow_status USING btree (queue_name, status, priority, created_at) INCLUDE (application_name) WHERE (status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text]));
CREATE INDEX idx_workflow_status_object ON dbos.workflow_status USING btree (object_name, created_at) INCLUDE (application_name) WHERE (object_name IS NOT NULL);
CREATE INDEX idx_workflow_status_object_id ON dbos.workflow_status USING btree (object_id, created_at) INCLUDE (application_name) WHERE (object_id IS NOT NULL);
CREATE INDEX idx_workflow_status_parent_workflow_id ON dbos.workflow_status USING btree (parent_workflow_id) WHERE (parent_workflow_id IS NOT NULL);
CREATE INDEX idx_workflow_status_partition_dequeue_v3 ON dbos.workflow_status USING btree (queue_name, status, queue_partition_key, priority, created_at, workflow_uuid) INCLUDE (application_name) WHERE ((status = ANY (ARRAY['ENQUEUED'::text, 'PENDING'::text])) AND (queue_partition_key IS NOT NULL));
CREATE INDEX idx_workflow_status_pending ON dbos.workflow_status USING btree (created_at) WHERE (status = 'PENDING'::text);
CREATE INDEX idx_workflow_status_rate_limited ON dbos.workflow_status USING btree (queue_name, started_at_epoch_ms) WHERE (rate_limited = true);
CREATE INDEX idx_workflow_status_schedule_name ON dbos.workflow_status USING btree (schedule_name) WHERE (schedule_name IS NOT NULL);
CREATE INDEX idx_workflow_status_started_at ON dbos.workflow_status USING btree (started_at_epoch_ms) WHERE (started_at_epoch_ms IS NOT NULL);
CREATE INDEX idx_workflow_status_suspended ON dbos.workflow_status USING btree (delay_until_epoch_ms) WHERE (status = 'SUSPENDED'::text);
CREATE INDEX idx_workflow_topic ON dbos.notifications USING btree (destination_uuid, topic);
CREATE UNIQUE INDEX uq_application_versions_owner_version ON dbos.application_versions USING btree (application_name, version_name) WHERE (application_name IS NOT NULL);
CREATE UNIQUE INDEX uq_application_versions_unclaimed_version ON dbos.application_versions USING btree (version_name) WHERE (application_name IS NULL);
CREATE UNIQUE INDEX uq_workflow_status_dedup_id ON dbos.workflow_status USING btree (queue_name, deduplication_id) WHERE (deduplication_id IS NOT NULL);
CREATE INDEX workflow_status_created_at_index ON dbos.workflow_status USING btree (created_at);
CREATE INDEX lookup_keys_by_key ON public.lookup_keys USING btree (repository_id, key, closed_at, number);
CREATE TRIGGER dbos_notifications_trigger AFTER INSERT ON dbos.notifications FOR EACH ROW EXECUTE FUNCTION dbos.notifications_function();
ALTER TABLE ONLY dbos.notifications
    ADD CONSTRAINT notifications_destination_uuid_fkey FOREIGN KEY (destination_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY dbos.streams
    ADD CONSTRAINT streams_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY dbos.workflow_events_history
    ADD CONSTRAINT workflow_events_history_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY dbos.workflow_events
    ADD CONSTRAINT workflow_events_workflow_uuid_fkey FOREIGN KEY (workflow_uuid) REFERENCES dbos.workflow_status(workflow_uuid) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_repository_id_fkey FOREIGN KEY (repository_id) REFERENCES public.repositories(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.lookup_keys
    ADD CONSTRAINT lookup_keys_repository_id_fkey FOREIGN KEY (repository_id) REFERENCES public.repositories(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.records
    ADD CONSTRAINT records_repository_id_fkey FOREIGN KEY (repository_id) REFERENCES public.repositories(id) ON DELETE CASCADE;
