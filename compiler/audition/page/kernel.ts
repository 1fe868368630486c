// What a title's code and a game's own plug-ins import, from the same kernel that the page runs.
export * from "../../../runtime-kernel/link/v2.ts";
export { defineEffect, defineSource } from "../../../runtime-kernel/host/index.ts";
