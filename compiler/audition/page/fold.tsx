import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";

interface FoldProps {
  summary: ComponentChildren;
  class?: string;
  startsOpen?: boolean;
  /** Called only while it is open: a large title has thousands of things folded away. */
  children: () => ComponentChildren;
}

export function Fold({ summary, startsOpen = false, children, ...rest }: FoldProps): JSX.Element {
  const open = useSignal(startsOpen);
  return (
    <details
      {...rest}
      open={open.value}
      onToggle={({ currentTarget }) => (open.value = currentTarget.open)}
    >
      <summary>{summary}</summary>
      {open.value && children()}
    </details>
  );
}
