import { InvalidArgumentError } from "commander";

/** A parser for an option that takes a number in a range. */
export function numberBetween(min: number, max: number, whole = false): (text: string) => number {
  return (text) => {
    const value = text.trim() ? Number(text) : NaN;
    if (value >= min && value <= max && (!whole || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`Give a ${whole ? "whole " : ""}number from ${min} to ${max}.`);
  };
}
