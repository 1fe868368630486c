import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Project } from "ts-morph";

const sources = ["compiler", "runtime-kernel"]
  .flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" }).map((file) => join(folder, file)),
  )
  .filter((path) => path.endsWith(".ts") && readFileSync(path, "utf8").includes("@inferred"))
  .map((path) => path.replaceAll("\\", "/"))
  .sort();

const project = new Project({ skipLoadingLibFiles: true });

function rowsOf(path: string) {
  return project
    .addSourceFileAtPath(path)
    .getVariableStatements()
    .filter((statement) =>
      statement
        .getJsDocs()
        .some((doc) => doc.getTags().some((tag) => tag.getTagName() === "inferred")),
    )
    .flatMap((statement) => statement.getDeclarations())
    .map((constant) => {
      const value = constant.getInitializerOrThrow().getText();
      const cells = [
        `\`${path.replace(/^runtime-kernel\//, "")}\``,
        `\`${constant.getName()}\``,
        value.includes("\n") ? "A table" : `\`${value}\``,
      ];
      return `| ${cells.join(" | ")} |`;
    });
}

/** A Markdown table of the constants whose comments have the tag `@inferred`. */
export const inferredConstants = () =>
  ["| File | Constant | Value |", "| - | - | - |", ...sources.flatMap(rowsOf), ""].join("\n");
