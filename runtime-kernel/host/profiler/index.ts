export {
  profile,
  type ProfilerEntry,
  type Profiler,
  type ProfilerOptions,
  type ProfilerSnapshot,
} from "./profile.ts";
