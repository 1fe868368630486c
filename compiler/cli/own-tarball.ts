import { execSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packagePath } from "../bundlers/package-files.ts";

/** This copy of Bankroll, as npm installs it. */
export function ownTarball(): Uint8Array {
  const manifest = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
  const copy = mkdtempSync(join(tmpdir(), "bankroll-"));
  try {
    for (const path of [...manifest.files, "README.md", "LICENSE"]) {
      if (existsSync(packagePath(path)))
        cpSync(packagePath(path), join(copy, path), { recursive: true });
    }
    // npm would run `prepare`, which needs the sources that an installed copy lacks.
    writeFileSync(
      join(copy, "package.json"),
      JSON.stringify({ ...manifest, scripts: {} }, null, 2),
    );
    execSync("npm pack --silent --pack-destination .", { cwd: copy });
    return readFileSync(join(copy, `${manifest.name}-${manifest.version}.tgz`));
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}
