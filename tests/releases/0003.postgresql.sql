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
INSERT INTO dbos.application_versions VALUES ('f228fdc7-b75d-4211-995c-2a3e900e0834', '1', 1798585853273, 1798585853273, 'tf-triage');
INSERT INTO dbos.dbos_migrations VALUES (142);
INSERT INTO dbos.queues VALUES ('eba1fbd1-b435-4ac4-b80d-749eaaff5535', 'live', NULL, 64, NULL, NULL, true, true, 1, 1798585853386, 1798585853383, 'tf-triage', 1, NULL, NULL, NULL);
INSERT INTO dbos.queues VALUES ('aed5c0c1-0534-4f37-a83d-a7e109ba4a41', 'background', NULL, 2, NULL, NULL, true, true, 1, 1798585853432, 1798585853431, 'tf-triage', 1, NULL, NULL, NULL);
INSERT INTO dbos.workflow_input VALUES ('bb762cce-7b36-4f0b-8615-6e494652d284', '{"namedArgs":{},"positionalArgs":[{"id":"bb762cce-7b36-4f0b-8615-6e494652d284","kind":"installed","installation_id":1003,"delivery":"bb762cce-7b36-4f0b-8615-6e494652d284","repositories":{"1000":"example/terraform-provider-example"},"received_at":"2026-12-29T23:10:53.541518Z"}]}', 1798585853564);
INSERT INTO dbos.workflow_input VALUES ('bb762cce-7b36-4f0b-8615-6e494652d284-1000', '{"namedArgs":{},"positionalArgs":[{"id":"bb762cce-7b36-4f0b-8615-6e494652d284-1000","kind":"daily","installation_id":1003,"delivery":"bb762cce-7b36-4f0b-8615-6e494652d284","repository_id":1000}]}', 1798585854508);
INSERT INTO dbos.workflow_input VALUES ('backfill-b4c04bf057cd43ce92532f1320b15f96-1', '{"namedArgs":{},"positionalArgs":[{"id":"backfill-b4c04bf057cd43ce92532f1320b15f96-1","kind":"backfill-page","installation_id":1003,"delivery":"bb762cce-7b36-4f0b-8615-6e494652d284","repository_id":1000,"run":"b4c04bf057cd43ce92532f1320b15f96","page":1}]}', 1798585854658);
INSERT INTO dbos.workflow_input VALUES ('backfill-b4c04bf057cd43ce92532f1320b15f96-end', '{"namedArgs":{},"positionalArgs":[{"id":"backfill-b4c04bf057cd43ce92532f1320b15f96-end","kind":"backfill-end","installation_id":1003,"delivery":"bb762cce-7b36-4f0b-8615-6e494652d284","repository_id":1000,"run":"b4c04bf057cd43ce92532f1320b15f96"}]}', 1798585854828);
INSERT INTO dbos.workflow_input VALUES ('backfill-b4c04bf057cd43ce92532f1320b15f96-end-daily', '{"namedArgs":{},"positionalArgs":[{"id":"backfill-b4c04bf057cd43ce92532f1320b15f96-end-daily","kind":"daily","installation_id":1003,"delivery":"bb762cce-7b36-4f0b-8615-6e494652d284","repository_id":1000}]}', 1798585854920);
INSERT INTO dbos.workflow_input VALUES ('4621909b-1780-4a85-9b0c-36ce37d18210', '{"namedArgs":{},"positionalArgs":[{"id":"4621909b-1780-4a85-9b0c-36ce37d18210","kind":"issue-opened","installation_id":1003,"delivery":"4621909b-1780-4a85-9b0c-36ce37d18210","repository_id":1000,"repository":"example/terraform-provider-example","number":2,"received_at":"2026-12-29T23:10:55.063578Z"}]}', 1798585855068);
INSERT INTO dbos.workflow_input VALUES ('216ff03f-319a-4ab7-859c-617c54fd3822', '{"namedArgs":{},"positionalArgs":[{"id":"216ff03f-319a-4ab7-859c-617c54fd3822","kind":"comment","installation_id":1003,"delivery":"216ff03f-319a-4ab7-859c-617c54fd3822","repository_id":1000,"repository":"example/terraform-provider-example","number":2,"comment_id":1012,"received_at":"2026-12-29T23:10:55.554209Z"}]}', 1798585855559);
INSERT INTO dbos.workflow_input VALUES ('ad541508-e655-44b3-9ddd-87f7c4679491', '{"namedArgs":{},"positionalArgs":[{"id":"ad541508-e655-44b3-9ddd-87f7c4679491","kind":"issue-opened","installation_id":1003,"delivery":"ad541508-e655-44b3-9ddd-87f7c4679491","repository_id":1000,"repository":"example/terraform-provider-example","number":3,"received_at":"2026-12-29T23:10:55.798883Z"}]}', 1798585855802);
INSERT INTO dbos.workflow_input VALUES ('dec2261d-f21d-4707-ac0f-ba4e0b7a741c', '{"namedArgs":{},"positionalArgs":[{"id":"dec2261d-f21d-4707-ac0f-ba4e0b7a741c","kind":"issue-opened","installation_id":1003,"delivery":"dec2261d-f21d-4707-ac0f-ba4e0b7a741c","repository_id":1000,"repository":"example/terraform-provider-example","number":4,"received_at":"2026-12-29T23:10:55.875787Z"}]}', 1798585855879);
INSERT INTO dbos.workflow_input VALUES ('1096ddc1-407f-4ae0-95da-fe1cdb09b46c', '{"namedArgs":{},"positionalArgs":[{"id":"1096ddc1-407f-4ae0-95da-fe1cdb09b46c","kind":"comment","installation_id":1003,"delivery":"1096ddc1-407f-4ae0-95da-fe1cdb09b46c","repository_id":1000,"repository":"example/terraform-provider-example","number":1,"comment_id":50005,"received_at":"2026-12-29T23:10:55.891933Z"}]}', 1798585855901);
INSERT INTO dbos.workflow_output VALUES ('bb762cce-7b36-4f0b-8615-6e494652d284', 'null', NULL, 1798585854520);
INSERT INTO dbos.workflow_output VALUES ('bb762cce-7b36-4f0b-8615-6e494652d284-1000', 'null', NULL, 1798585854665);
INSERT INTO dbos.workflow_output VALUES ('backfill-b4c04bf057cd43ce92532f1320b15f96-1', 'null', NULL, 1798585854837);
INSERT INTO dbos.workflow_output VALUES ('backfill-b4c04bf057cd43ce92532f1320b15f96-end', 'null', NULL, 1798585854939);
INSERT INTO dbos.workflow_output VALUES ('backfill-b4c04bf057cd43ce92532f1320b15f96-end-daily', 'null', NULL, 1798585855011);
INSERT INTO dbos.workflow_output VALUES ('4621909b-1780-4a85-9b0c-36ce37d18210', 'null', NULL, 1798585855486);
INSERT INTO dbos.workflow_output VALUES ('216ff03f-319a-4ab7-859c-617c54fd3822', 'null', NULL, 1798585855750);
INSERT INTO dbos.workflow_status VALUES ('bb762cce-7b36-4f0b-8615-6e494652d284', 'SUCCESS', 'job', NULL, NULL, NULL, NULL, NULL, NULL, '4885979301014773187', 1798585853562, 1798585854520, '1', NULL, NULL, NULL, 1, 'live', NULL, NULL, NULL, 1798585854411, NULL, 2, '1003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798585854520, 'null', NULL, NULL, false, 'tf-triage', '07ee0995-2bd0-48d9-b526-dcf4679fb8cc', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('bb762cce-7b36-4f0b-8615-6e494652d284-1000', 'SUCCESS', 'job', NULL, NULL, NULL, NULL, NULL, NULL, '4885979301014773187', 1798585854507, 1798585854665, '1', NULL, NULL, NULL, 1, 'live', NULL, NULL, NULL, 1798585854567, NULL, 2, '1003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798585854665, 'null', NULL, NULL, false, 'tf-triage', '9b5552e0-6020-45a0-a062-091b0ab992a9', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('backfill-b4c04bf057cd43ce92532f1320b15f96-1', 'SUCCESS', 'job', NULL, NULL, NULL, NULL, NULL, NULL, '4885979301014773187', 1798585854657, 1798585854837, '1', NULL, NULL, NULL, 1, 'background', NULL, NULL, NULL, 1798585854692, NULL, 2, '1003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798585854837, 'null', NULL, NULL, false, 'tf-triage', 'da33a298-4d48-44c1-a201-214a8f071390', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('backfill-b4c04bf057cd43ce92532f1320b15f96-end', 'SUCCESS', 'job', NULL, NULL, NULL, NULL, NULL, NULL, '4885979301014773187', 1798585854825, 1798585854939, '1', NULL, NULL, NULL, 1, 'live', NULL, NULL, NULL, 1798585854860, NULL, 2, '1003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798585854939, 'null', NULL, NULL, false, 'tf-triage', 'd29bcc75-aa91-4e79-af43-05029e3c73fe', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('backfill-b4c04bf057cd43ce92532f1320b15f96-end-daily', 'SUCCESS', 'job', NULL, NULL, NULL, NULL, NULL, NULL, '4885979301014773187', 1798585854919, 1798585855011, '1', NULL, NULL, NULL, 1, 'live', NULL, NULL, NULL, 1798585854970, NULL, 2, '1003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798585855011, 'null', NULL, NULL, false, 'tf-triage', 'bd47263b-0a10-453b-998d-18266ac8925d', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('4621909b-1780-4a85-9b0c-36ce37d18210', 'SUCCESS', 'job', NULL, NULL, NULL, NULL, NULL, NULL, '4885979301014773187', 1798585855067, 1798585855486, '1', NULL, NULL, NULL, 1, 'live', NULL, NULL, NULL, 1798585855100, NULL, 2, '1003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798585855486, 'null', NULL, NULL, false, 'tf-triage', '3c94c071-bf0d-4098-be8e-2f44fcbfc449', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('216ff03f-319a-4ab7-859c-617c54fd3822', 'SUCCESS', 'job', NULL, NULL, NULL, NULL, NULL, NULL, '4885979301014773187', 1798585855559, 1798585855750, '1', NULL, NULL, NULL, 1, 'live', NULL, NULL, NULL, 1798585855606, NULL, 1, '1003', NULL, NULL, NULL, 'portable_json', NULL, false, false, 1798585855750, 'null', NULL, NULL, false, 'tf-triage', '9db01915-4035-4ad6-b9a2-7392c5de2a63', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('ad541508-e655-44b3-9ddd-87f7c4679491', 'PENDING', 'job', NULL, NULL, NULL, NULL, NULL, NULL, '4885979301014773187', 1798585855801, 1798585855842, '1', NULL, NULL, NULL, 1, 'live', NULL, NULL, NULL, 1798585855842, NULL, 2, '1003', NULL, '3491e09f-f558-4cad-bab0-f9cea7689386', NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'tf-triage', 'bec64a56-d537-4755-a706-71a866cda9c6', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('dec2261d-f21d-4707-ac0f-ba4e0b7a741c', 'ENQUEUED', 'job', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798585855878, 1798585855878, '1', NULL, NULL, NULL, 0, 'live', NULL, NULL, NULL, NULL, NULL, 2, '1003', NULL, NULL, NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'tf-triage', '89470076-90e4-4ec2-8cb4-e05a692a7fb1', NULL, NULL, NULL, NULL, NULL);
INSERT INTO dbos.workflow_status VALUES ('1096ddc1-407f-4ae0-95da-fe1cdb09b46c', 'ENQUEUED', 'job', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1798585855896, 1798585855896, '1', NULL, NULL, NULL, 0, 'live', NULL, NULL, NULL, NULL, NULL, 1, '1003', NULL, NULL, NULL, 'portable_json', NULL, false, false, NULL, 'null', NULL, NULL, false, 'tf-triage', '7266a870-a81b-43e2-b087-c0bc7bcf46f4', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.alembic_version VALUES ('0003');
INSERT INTO public.entries VALUES (1000, 1, 1577836800, '320b90b33ea9f583', '{"number":1,"created_at":"2020-01-01T00:00:00Z","updated_at":"2020-01-01T00:00:00Z","closed_at":null,"resolution":null,"lead":{"signature":"inconsistent-result","cause":"case-normalized","rule":"case-changed","owner":"provider","resource_type":"example_cache","attribute":"tier","provider_version":null,"is_inside":false},"fingerprints":[{"signature":"inconsistent-result","resource_type":"example_cache","attribute":"tier","change":"respelled/case/lower-cased","vanished":false,"whole_block":false,"panic":null,"grouping":"place","cause":"case-normalized","crash":null,"go_type":null,"hints":[38794],"under_key":false,"shown":{"path":"tier","is_inside":false}}],"duplicate_of":null,"regression_of":null,"labelled_duplicate":false,"awaits_fix_of":null,"fix":null,"closure":null,"guidance":{"note":null,"choice":null},"corrected_rule":null,"thread_unread":false}');
INSERT INTO public.entries VALUES (1000, 2, 1798585855, '320b90b33ea9f583', '{"number":2,"created_at":"2026-12-29T23:10:55Z","updated_at":"2026-12-29T23:10:55Z","closed_at":null,"resolution":null,"lead":null,"fingerprints":[],"duplicate_of":null,"regression_of":null,"labelled_duplicate":false,"awaits_fix_of":null,"fix":null,"closure":null,"guidance":{"note":null,"choice":null},"corrected_rule":"object-vanished","thread_unread":false}');
INSERT INTO public.lookup_keys VALUES (1000, 1, -4799878148912123700, NULL);
INSERT INTO public.lookup_keys VALUES (1000, 1, -66436469846298835, NULL);
INSERT INTO public.lookup_keys VALUES (1000, 1, -8760419588435337256, NULL);
INSERT INTO public.lookup_keys VALUES (1000, 1, 6265133034490722362, NULL);
INSERT INTO public.lookup_keys VALUES (1000, 1, 5405848566375453340, NULL);
INSERT INTO public.records VALUES (1000, 2, false, '{"live": true, "read_up_to": 1012, "last_command_id": 1012, "asked": false, "focus_comment_id": null, "pinned_rule": null, "pinned_at": 1012, "retracted": true, "corrected_by_maintainer": true, "note": null, "notes_after": 1012, "last_notice_id": 0, "notice": null, "nearest_rules": [], "claim_withdrawn": false, "marked_original": null, "refused_labels": [], "comment_id": null, "comment_digest": null, "shows_findings": false, "comment_deleted": false, "own_labels": []}');
INSERT INTO public.repositories VALUES (1000, 1003, 'example/terraform-provider-example', 1798585854.490166, 1798585853.541518, true, NULL, NULL, NULL, '320b90b33ea9f583', NULL, NULL, NULL);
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
