import { defineConfig } from "bankroll/compiler";

export default defineConfig({
  input: "library.json",
  out: "src/sound",
});
