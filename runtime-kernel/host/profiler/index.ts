export {
  profile,
  type LogEntry,
  type Profiler,
  type ProfilerOptions,
  type Snapshot,
} from "./profile.ts";
