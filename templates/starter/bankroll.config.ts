import { defineConfig } from "bankroll/compiler";

export default defineConfig({
  input: "banks",
  out: "src/sound",
});
