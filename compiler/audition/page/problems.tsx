import type { JSX } from "preact";
import type { Problem } from "../catalogue-types.ts";
import { Fold } from "./fold.tsx";
import { catalogue } from "./state.ts";

/** One line for each cause, so that they do not push the controls out of sight. */
export function Problems({ problems }: { problems: Problem[] }): JSX.Element {
  const lines = problems.map(({ cause, cost, loses, codes, faults, remedy }) => (
    <Fold
      key={cause}
      class={`notice ${loses ?? "harmless"}`}
      summary={cost ? `${cause}: ${cost}` : cause}
    >
      {() => (
        <>
          <p>
            <b>{remedy}</b> <small>{codes.join(", ")}</small>
          </p>
          <div class="cases">
            {faults.map((fault, index) => (
              <p key={index}>{fault}</p>
            ))}
          </div>
        </>
      )}
    </Fold>
  ));
  return <div class="problems">{lines}</div>;
}

export function TitleProblems(): JSX.Element | null {
  const { problems } = catalogue.value!;
  if (!problems.length) return null;
  return (
    <section aria-label="The whole title">
      <h2>The whole title</h2>
      <Problems problems={problems} />
    </section>
  );
}
