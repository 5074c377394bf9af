// Relative addresses let the built files work from any folder of a site.
export default { base: "./", worker: { format: "es" }, build: { assetsInlineLimit: 0 } };
