import { useSignal, type Signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";

interface FoldProps {
  summary: ComponentChildren;
  class?: string;
  startsOpen?: boolean;
  /** Keeps it open or shut for longer than it lasts itself. */
  isOpen?: Signal<boolean>;
  /** Called only while it is open: a large title has thousands of things folded away. */
  children: () => ComponentChildren;
}

export function Fold({
  summary,
  startsOpen = false,
  isOpen,
  children,
  ...rest
}: FoldProps): JSX.Element {
  const own = useSignal(startsOpen);
  const open = isOpen ?? own;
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
