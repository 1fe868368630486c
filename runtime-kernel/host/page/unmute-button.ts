import { check, checkOptions, isObject, STRING, type Rule } from "../checks.ts";
import type { WebAudio } from "../create-audio.ts";
import { WEB_AUDIO } from "../handle-rules.ts";
import { watchState } from "./state.ts";
import { resumeAudio } from "./suspend.ts";

export interface UnmuteButtonOptions {
  /** The page's body by default. */
  parent?: Element;
  /** Its text and accessible name: "Turn sound on" by default. */
  label?: string;
  /** Replaces the built-in style. */
  className?: string;
}

const ELEMENT: Rule = {
  expects: "an element",
  isType: (value) => isObject(value) && "appendChild" in value,
};

/** Adds a button that shows while the context is not running. Returns a function that removes it. */
export function showUnmuteButton(audio: WebAudio, options: UnmuteButtonOptions = {}): () => void {
  check("showUnmuteButton", "audio", audio, WEB_AUDIO);
  checkOptions("showUnmuteButton", options, { parent: ELEMENT, label: STRING, className: STRING });
  const { parent = document.body, label = "Turn sound on", className } = options;
  const button = document.createElement("button");
  button.type = "button";
  button.textContent = label;
  if (className) button.className = className;
  else {
    button.style.cssText =
      "position:fixed;top:16px;left:16px;z-index:1000;min-height:44px;padding:0 16px;font:16px system-ui;cursor:pointer";
  }
  button.onclick = (): void => void resumeAudio(audio).catch(() => {});

  const stop = watchState(audio, (state) => {
    if (state === "running" || state === "closed") button.remove();
    else parent.append(button);
  });
  return () => {
    stop();
    button.remove();
  };
}
