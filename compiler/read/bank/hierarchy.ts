import type { DiagnosticCode, Particulars } from "../../model/diagnostics.ts";
import type { Id } from "../../model/values.ts";
import type { Context } from "./context.ts";
import { Malformed, type Cursor } from "./cursor.ts";
import type { Layout } from "./layout.ts";
import { checkLimit, MAX_OBJECTS, OverLimit } from "./limits.ts";
import { objectTypeOf } from "./object-types.ts";

export type Report = (code: DiagnosticCode, problem: string, particulars?: Particulars) => void;

/** Objects are read after those that they take copies of or defer to. */
const PASSES: Partial<Record<string, number>> = { state: 0, action: 1, effect: 1 };
const LAST_PASS = 2;
/** Parts of other objects or of the project's settings, and motion, which `objectIds` leaves out. */
const UNCOUNTED = new Set(["state", "device", "sidechainMix", "motionBus", "motionNode"]);

interface StoredObject {
  type: number;
  kind: string;
  id: Id;
  body: Cursor;
}

function listObjects(cursor: Cursor, layout: Layout): StoredObject[] {
  const objects = cursor.list(checkLimit(cursor.u32(), MAX_OBJECTS, "objects"), () => {
    const type = cursor.u8();
    const body = cursor.section(cursor.u32());
    return { type, kind: objectTypeOf(type, layout)?.kind ?? "object", id: body.u32(), body };
  });
  cursor.expectEnd();
  return objects;
}

/** Reads the objects of a HIRC chunk into `bank.contents`. */
export function readHierarchy(
  cursor: Cursor,
  bank: Pick<Context, "layout" | "bankName" | "contents">,
  report: Report,
): void {
  const ignored = new Set<string>();
  const context: Context = {
    ...bank,
    actions: new Map(),
    states: new Map(),
    ignore: (setting) => ignored.add(setting),
  };

  function read({ type, kind, id, body }: StoredObject): void {
    try {
      const objectType = objectTypeOf(type, bank.layout);
      if (!objectType) throw new Malformed(`${type} is not a known type of object`);
      if (id === 0) throw new Malformed("that ID stands for no object");
      if (!UNCOUNTED.has(kind)) (bank.contents.objectIds[kind] ??= []).push(id);
      objectType.load(body, context, id);
      for (const setting of ignored) {
        report("WARN_SETTING_IGNORED", `${kind} ${id} plays without ${setting}.`, {
          object: { kind, id },
        });
      }
    } catch (error) {
      if (error instanceof OverLimit)
        throw new OverLimit(`has ${kind} ${id}, which ${error.message}`);
      if (!(error instanceof Malformed)) throw error;
      const problem = `${kind} ${id} is skipped, because ${error.message}.`;
      report("WARN_OBJECT_SKIPPED", problem, { object: { kind, id } });
    }
    if (ignored.size > 0) ignored.clear();
  }

  const objects = listObjects(cursor, bank.layout);
  for (let pass = 0; pass <= LAST_PASS; pass++) {
    for (const object of objects) if ((PASSES[object.kind] ?? LAST_PASS) === pass) read(object);
  }
}
