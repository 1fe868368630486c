import type { Part } from "../linking/parts.ts";
import type { LoweredEvent, Program } from "../lower/program/program.ts";
import { reachOf } from "../lower/program/support.ts";
import { gzipped, type LinkedGame } from "./link.ts";

/** What a player's browser asks for. */
export interface Fetched {
  bytes: number;
  requests: number;
}

export function sumOf(fetches: Fetched[]): Fetched {
  return {
    bytes: fetches.reduce((sum, { bytes }) => sum + bytes, 0),
    requests: fetches.reduce((sum, { requests }) => sum + requests, 0),
  };
}

/** For each sound of an event, in the first language: the files that it needs in order to start. */
export function openingsOf({ languages }: Program, { declaration }: LoweredEvent): string[][] {
  return [...reachOf(declaration).declarations].flatMap(({ meaning }) => {
    const { chunks, headers = [], language = languages[0] } = meaning;
    return chunks && language === languages[0] ? [[...headers.slice(0, 1), chunks[0][0]]] : [];
  });
}

/** What the player of one game fetches, before each event sounds and for each bank. */
export class Fetches {
  /** The script, and the engine's file. */
  readonly start: Fetched;
  readonly #program: Program;
  readonly #game: LinkedGame;
  readonly #media: (files: string[]) => Fetched;
  readonly #needs = new Map<LoweredEvent, { heavy: Part[]; openings: string[][] }>();

  constructor(program: Program, game: LinkedGame, media: (files: string[]) => Fetched) {
    this.#program = program;
    this.#game = game;
    this.#media = media;
    this.start = sumOf([{ bytes: gzipped(game.script), requests: 1 }, this.#code(["engine"])]);
  }

  /** Takes an event with the kernel as linked for it alone, and returns what its first sound costs. */
  add(event: LoweredEvent, alone: LinkedGame): Fetched {
    const heavy = alone.awaited;
    const openings = openingsOf(this.#program, event);
    this.#needs.set(event, { heavy, openings });
    const largest = openings
      .map(this.#media)
      .sort((a, b) => b.bytes - a.bytes)
      .slice(0, 1);
    return sumOf([this.start, this.#code(heavy), ...largest]);
  }

  /** For each bank that has any of the events that were added, largest first. */
  ofBanks(): (Fetched & { name: string })[] {
    const banks = this.#program.banks.flatMap(({ name, events }) => {
      const needs = events.flatMap((event) => this.#needs.get(event) ?? []);
      const code = this.#code(["host", "rest", ...needs.flatMap(({ heavy }) => heavy)]);
      const media = this.#media(needs.flatMap(({ openings }) => openings.flat()));
      return needs.length ? [{ name, ...sumOf([code, media]) }] : [];
    });
    return banks.sort((a, b) => b.bytes - a.bytes);
  }

  #code(parts: Part[]): Fetched {
    const files = [...this.#game.parts].filter(([part]) => parts.includes(part));
    return sumOf(files.map(([, bytes]) => ({ bytes, requests: 1 })));
  }
}
