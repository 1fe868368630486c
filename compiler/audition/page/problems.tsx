import type { JSX } from "preact";
import type { Problem } from "../catalogue-types.ts";
import { Fold } from "./fold.tsx";
import { catalogue } from "./state.ts";
import { headlineOf } from "./support.ts";

/** One line for each kind, so that they do not push the controls out of sight. */
export function Problems({ problems }: { problems: Problem[] }): JSX.Element {
  const kinds = [...new Set(problems.map(({ code }) => code))].map((code) => {
    const found = problems.filter((problem) => problem.code === code);
    const summary = (
      <>
        <span class="headline">{headlineOf(code)}</span>
        {found.length > 1 && ` (${found.length})`} <small>{code}</small>
      </>
    );
    return (
      <Fold key={code} class="notice" summary={summary}>
        {() => found.map(({ message }, index) => <p key={index}>{message}</p>)}
      </Fold>
    );
  });
  return <div class="problems">{kinds}</div>;
}

export function TitleWarnings(): JSX.Element | null {
  const { warnings } = catalogue.value!;
  if (!warnings.length) return null;
  return (
    <section>
      <Fold summary={`Warnings about the whole title (${warnings.length})`}>
        {() => <Problems problems={warnings} />}
      </Fold>
    </section>
  );
}
