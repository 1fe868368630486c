// Regenerates the demo title's banks: npx tsx tests/support/starship/write.ts
import { rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { saveFiles, writeTitle } from "../bank-writer/index.ts";
import { starship } from "./title.ts";

const folder = fileURLToPath(new URL("../../../templates/starter/banks", import.meta.url));
const files = writeTitle(starship());
rmSync(folder, { recursive: true, force: true });
saveFiles(files, folder);
for (const [path, bytes] of Object.entries(files)) console.log(`${path}: ${bytes.length} bytes`);
