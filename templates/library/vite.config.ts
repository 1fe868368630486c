import bankroll from "bankroll/vite";

export default {
  // A relative base lets the built game run from any folder, as on itch.io.
  base: "./",
  plugins: [bankroll()],
};
