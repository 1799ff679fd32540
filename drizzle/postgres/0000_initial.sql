CREATE TABLE "activity" (
	"hour" bigint NOT NULL,
	"login_id" bigint NOT NULL,
	"slot" bigint NOT NULL,
	"succeeded" bigint NOT NULL,
	"failed" bigint NOT NULL,
	"skipped" bigint NOT NULL,
	"cancelled" bigint NOT NULL,
	"started" bigint NOT NULL,
	"total_late_ms" bigint NOT NULL,
	"worst_late_ms" bigint NOT NULL,
	CONSTRAINT "activity_hour_login_id_slot_pk" PRIMARY KEY("hour","login_id","slot")
);
--> statement-breakpoint
CREATE TABLE "alert" (
	"alert_id" bigint PRIMARY KEY NOT NULL,
	"login_id" bigint NOT NULL,
	"channel" text NOT NULL,
	"url" text NOT NULL,
	"alert" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "alert_message" (
	"message_id" bigint PRIMARY KEY NOT NULL,
	"login_id" bigint NOT NULL,
	"channel" text NOT NULL,
	"url" text NOT NULL,
	"body" text,
	"tries" bigint NOT NULL,
	"due_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "api_key" (
	"key_id" bigint PRIMARY KEY NOT NULL,
	"login_id" bigint NOT NULL,
	"name" text,
	"hash" text NOT NULL,
	"read_only" boolean NOT NULL,
	"configured" boolean NOT NULL,
	"expires_at" bigint,
	"created_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "calendar" (
	"calendar_id" bigint PRIMARY KEY NOT NULL,
	"login_id" bigint NOT NULL,
	"name" text NOT NULL,
	"revision" bigint NOT NULL,
	"digest" text NOT NULL,
	"replanning" boolean NOT NULL,
	"versions" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "content" (
	"content_id" bigint PRIMARY KEY NOT NULL,
	"schedule_id" bigint NOT NULL,
	"base64" boolean NOT NULL,
	"text" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "deleted_schedule" (
	"schedule_id" bigint PRIMARY KEY NOT NULL
);
--> statement-breakpoint
CREATE TABLE "job_type" (
	"login_id" bigint NOT NULL,
	"name" text NOT NULL,
	"concurrency" bigint,
	"rate_per_sec" double precision,
	"paused" boolean NOT NULL,
	"next_start_at" double precision,
	CONSTRAINT "job_type_login_id_name_pk" PRIMARY KEY("login_id","name")
);
--> statement-breakpoint
CREATE TABLE "kept_answer" (
	"digest" text PRIMARY KEY NOT NULL,
	"fingerprint" text NOT NULL,
	"created_at" bigint NOT NULL,
	"answer" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "login" (
	"login_id" bigint PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"role" text NOT NULL,
	"allowed_networks" text NOT NULL,
	"max_schedules" bigint,
	"alerts" text,
	"signing_secret" text NOT NULL,
	"previous_secret" text,
	"previous_secret_until" bigint,
	"created_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "run" (
	"run_id" bigint PRIMARY KEY NOT NULL,
	"schedule_id" bigint NOT NULL,
	"created_by" bigint NOT NULL,
	"name" text,
	"job_type" text NOT NULL,
	"priority" bigint NOT NULL,
	"weight" bigint NOT NULL,
	"max_retries" bigint NOT NULL,
	"trigger" text NOT NULL,
	"scheduled_for" bigint NOT NULL,
	"keeps_turn" boolean NOT NULL,
	"yields" boolean NOT NULL,
	"payload_id" bigint,
	"parent_run_id" bigint,
	"root_run_id" bigint,
	"replay_of" bigint,
	"missed_count" bigint,
	"status" text NOT NULL,
	"stage" text,
	"reason" text,
	"lane" text,
	"wake_at" bigint,
	"retry_at" bigint,
	"gated_at" bigint,
	"current_try" bigint NOT NULL,
	"claims" bigint NOT NULL,
	"worker_id" bigint,
	"started_at" bigint,
	"try_started_at" bigint,
	"try_http_status" bigint,
	"expires_at" bigint,
	"finished_at" bigint,
	"checkpoint_id" bigint,
	"tries" text,
	"result" text
);
--> statement-breakpoint
CREATE TABLE "schedule" (
	"schedule_id" bigint PRIMARY KEY NOT NULL,
	"created_by" bigint NOT NULL,
	"created_at" bigint NOT NULL,
	"updated_at" bigint NOT NULL,
	"revision" bigint NOT NULL,
	"name" text,
	"paused" boolean NOT NULL,
	"cron" text,
	"interval_type" text,
	"interval" bigint,
	"minutes_are_from_completion_time" boolean,
	"days_of_week" text,
	"days_of_month" text,
	"times_of_day" text,
	"every" text,
	"start_time" text,
	"rrule" text,
	"run_at" bigint,
	"timezone" text NOT NULL,
	"start_at" bigint NOT NULL,
	"end_at" bigint,
	"dst_missing" text NOT NULL,
	"dst_repeated" text NOT NULL,
	"calendar" text,
	"on_closed_day" text,
	"run_after_schedule_id" bigint,
	"wait_for_schedule_ids" text,
	"state" text NOT NULL,
	"next_run_at" bigint,
	"last_occurrence" bigint,
	"timed_from" bigint NOT NULL,
	"calendar_revision" bigint,
	"last_ran_at" bigint,
	"last_finished_at" bigint,
	"last_status" text,
	"recent" text NOT NULL,
	"open_runs" bigint NOT NULL,
	"waiting_runs" bigint NOT NULL,
	"ended_runs" bigint NOT NULL,
	"counted_runs" bigint NOT NULL,
	"failure_streak" bigint NOT NULL,
	"last_failed_run_id" bigint,
	"alerting" boolean NOT NULL,
	"stale_at" bigint,
	"stamp" bigint NOT NULL,
	"job_type" text NOT NULL,
	"priority" bigint NOT NULL,
	"origin" text NOT NULL,
	"payload_id" bigint,
	"body_id" bigint,
	"policy" text NOT NULL,
	"webhook" text,
	"labels" text,
	"pause_note" text,
	"notes" text,
	CONSTRAINT "schedule_has_trigger" CHECK (case cast(cron is not null as integer) + cast(interval_type is not null as integer) + cast(every is not null as integer) + cast(rrule is not null as integer) + cast(run_at is not null as integer) when 0 then run_after_schedule_id is not null when 1 then true else false end),
	CONSTRAINT "schedule_interval_positive" CHECK ("interval" is null or "interval" > 0),
	CONSTRAINT "schedule_interval_type_and_interval_set_together" CHECK ((interval_type is null) = ("interval" is null)),
	CONSTRAINT "schedule_minutes_sets_minutes_are_from_completion_time" CHECK ((coalesce(interval_type, '') = 'minutes') = (minutes_are_from_completion_time is not null)),
	CONSTRAINT "schedule_weekly_sets_days_of_week" CHECK (case when interval_type in ('weekly') then coalesce(days_of_week, '[]') <> '[]' else days_of_week is null end),
	CONSTRAINT "schedule_monthly_sets_days_of_month" CHECK (case when interval_type in ('monthly') then coalesce(days_of_month, '[]') <> '[]' else days_of_month is null end),
	CONSTRAINT "schedule_on_days_sets_time_of_day" CHECK (case when interval_type in ('daily', 'weekly', 'monthly') then coalesce(times_of_day, '[]') <> '[]' else times_of_day is null end)
);
--> statement-breakpoint
CREATE TABLE "schedule_gate" (
	"schedule_id" bigint NOT NULL,
	"gate_id" bigint NOT NULL,
	CONSTRAINT "schedule_gate_schedule_id_gate_id_pk" PRIMARY KEY("schedule_id","gate_id")
);
--> statement-breakpoint
CREATE TABLE "schedule_label" (
	"schedule_id" bigint NOT NULL,
	"digest" text NOT NULL,
	CONSTRAINT "schedule_label_digest_schedule_id_pk" PRIMARY KEY("digest","schedule_id")
);
--> statement-breakpoint
CREATE TABLE "setting" (
	"name" text PRIMARY KEY NOT NULL,
	"value" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "worker" (
	"slot" bigint PRIMARY KEY NOT NULL,
	"worker_id" bigint,
	"beat" bigint NOT NULL,
	"renewed_at" bigint NOT NULL,
	"id_ceiling" bigint NOT NULL
);
--> statement-breakpoint
ALTER TABLE "alert" ADD CONSTRAINT "alert_login_id_login_login_id_fk" FOREIGN KEY ("login_id") REFERENCES "public"."login"("login_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "alert_message" ADD CONSTRAINT "alert_message_login_id_login_login_id_fk" FOREIGN KEY ("login_id") REFERENCES "public"."login"("login_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "api_key" ADD CONSTRAINT "api_key_login_id_login_login_id_fk" FOREIGN KEY ("login_id") REFERENCES "public"."login"("login_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "calendar" ADD CONSTRAINT "calendar_login_id_login_login_id_fk" FOREIGN KEY ("login_id") REFERENCES "public"."login"("login_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "content" ADD CONSTRAINT "content_schedule_id_schedule_schedule_id_fk" FOREIGN KEY ("schedule_id") REFERENCES "public"."schedule"("schedule_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "job_type" ADD CONSTRAINT "job_type_login_id_login_login_id_fk" FOREIGN KEY ("login_id") REFERENCES "public"."login"("login_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "schedule" ADD CONSTRAINT "schedule_created_by_login_login_id_fk" FOREIGN KEY ("created_by") REFERENCES "public"."login"("login_id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "schedule" ADD CONSTRAINT "schedule_run_after_schedule_id_schedule_schedule_id_fk" FOREIGN KEY ("run_after_schedule_id") REFERENCES "public"."schedule"("schedule_id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "schedule_gate" ADD CONSTRAINT "schedule_gate_schedule_id_schedule_schedule_id_fk" FOREIGN KEY ("schedule_id") REFERENCES "public"."schedule"("schedule_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "schedule_gate" ADD CONSTRAINT "schedule_gate_gate_id_schedule_schedule_id_fk" FOREIGN KEY ("gate_id") REFERENCES "public"."schedule"("schedule_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "schedule_label" ADD CONSTRAINT "schedule_label_schedule_id_schedule_schedule_id_fk" FOREIGN KEY ("schedule_id") REFERENCES "public"."schedule"("schedule_id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "alert_channel" ON "alert" USING btree ("channel","alert_id");--> statement-breakpoint
CREATE UNIQUE INDEX "alert_message_channel" ON "alert_message" USING btree ("channel");--> statement-breakpoint
CREATE INDEX "alert_message_due" ON "alert_message" USING btree ("due_at");--> statement-breakpoint
CREATE UNIQUE INDEX "api_key_hash" ON "api_key" USING btree ("hash");--> statement-breakpoint
CREATE INDEX "api_key_login" ON "api_key" USING btree ("login_id");--> statement-breakpoint
CREATE UNIQUE INDEX "calendar_name" ON "calendar" USING btree ("login_id","name");--> statement-breakpoint
CREATE INDEX "calendar_replanning" ON "calendar" USING btree ("calendar_id") WHERE replanning = true;--> statement-breakpoint
CREATE INDEX "content_schedule" ON "content" USING btree ("schedule_id");--> statement-breakpoint
CREATE INDEX "kept_answer_age" ON "kept_answer" USING btree ("created_at");--> statement-breakpoint
CREATE UNIQUE INDEX "login_name" ON "login" USING btree ("name");--> statement-breakpoint
CREATE INDEX "run_history" ON "run" USING btree ("schedule_id","scheduled_for","run_id");--> statement-breakpoint
CREATE INDEX "run_owner" ON "run" USING btree ("created_by","run_id");--> statement-breakpoint
CREATE INDEX "run_job_type" ON "run" USING btree ("job_type","run_id");--> statement-breakpoint
CREATE INDEX "run_time" ON "run" USING btree ("scheduled_for","run_id");--> statement-breakpoint
CREATE INDEX "run_open" ON "run" USING btree ("stage","schedule_id","keeps_turn") WHERE stage is not null;--> statement-breakpoint
CREATE INDEX "run_lane" ON "run" USING btree ("lane","yields",priority desc,"scheduled_for","run_id") WHERE lane is not null;--> statement-breakpoint
CREATE INDEX "run_queue" ON "run" USING btree ("schedule_id","yields","scheduled_for","run_id") WHERE stage = 'overlap';--> statement-breakpoint
CREATE INDEX "run_gate" ON "run" USING btree ("schedule_id","scheduled_for") WHERE stage = 'parent';--> statement-breakpoint
CREATE INDEX "run_wake" ON "run" USING btree ("wake_at") WHERE wake_at is not null;--> statement-breakpoint
CREATE INDEX "run_status" ON "run" USING btree ("status","run_id") WHERE status <> 'running' and status <> 'succeeded';--> statement-breakpoint
CREATE INDEX "run_owner_status" ON "run" USING btree ("created_by","status","run_id") WHERE status <> 'running' and status <> 'succeeded';--> statement-breakpoint
CREATE INDEX "run_root" ON "run" USING btree ("root_run_id","run_id") WHERE root_run_id is not null;--> statement-breakpoint
CREATE INDEX "run_replay" ON "run" USING btree ("replay_of") WHERE replay_of is not null;--> statement-breakpoint
CREATE INDEX "schedule_due" ON "schedule" USING btree ("next_run_at",priority desc) WHERE next_run_at is not null;--> statement-breakpoint
CREATE UNIQUE INDEX "schedule_name" ON "schedule" USING btree ("created_by","name") WHERE name is not null;--> statement-breakpoint
CREATE INDEX "schedule_created_by" ON "schedule" USING btree ("created_by","schedule_id");--> statement-breakpoint
CREATE INDEX "schedule_run_after" ON "schedule" USING btree ("run_after_schedule_id","schedule_id") WHERE run_after_schedule_id is not null;--> statement-breakpoint
CREATE INDEX "schedule_state" ON "schedule" USING btree ("state","schedule_id");--> statement-breakpoint
CREATE INDEX "schedule_last_status" ON "schedule" USING btree ("last_status","schedule_id") WHERE last_status is not null;--> statement-breakpoint
CREATE INDEX "schedule_owner_state" ON "schedule" USING btree ("created_by","state","schedule_id") WHERE state <> 'active';--> statement-breakpoint
CREATE INDEX "schedule_owner_last_status" ON "schedule" USING btree ("created_by","last_status","schedule_id") WHERE last_status <> 'succeeded';--> statement-breakpoint
CREATE INDEX "schedule_job_type" ON "schedule" USING btree ("job_type","schedule_id");--> statement-breakpoint
CREATE INDEX "schedule_calendar" ON "schedule" USING btree ("created_by","calendar","calendar_revision") WHERE calendar is not null;--> statement-breakpoint
CREATE INDEX "schedule_stale" ON "schedule" USING btree ("stale_at") WHERE stale_at is not null;--> statement-breakpoint
CREATE INDEX "schedule_chain_end" ON "schedule" USING btree ("end_at") WHERE end_at is not null and run_after_schedule_id is not null and state = 'active';--> statement-breakpoint
CREATE INDEX "schedule_gate_gate" ON "schedule_gate" USING btree ("gate_id");--> statement-breakpoint
CREATE INDEX "schedule_label_schedule" ON "schedule_label" USING btree ("schedule_id");