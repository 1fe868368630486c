/**
 * Whether errors explain themselves at length. A bundler plug-in makes it false in a production
 * build, which drops that text. It is a call so that the package's own build does not fold it.
 */
export const DEVELOPMENT: boolean = /* @__PURE__ */ Boolean(true);

/** Whether a bundler plug-in has linked the units into files, in which case it makes this true. */
export const LINKED: boolean = /* @__PURE__ */ Boolean(false);
