import { defineConfig } from 'vite';

export default defineConfig({
  // Relative addresses work under any prefix that a proxy adds.
  base: './',
  logLevel: 'warn',
  // Nothing is inlined, since the Content-Security-Policy allows only files.
  build: { outDir: '../../dist/dashboard', emptyOutDir: true, assetsInlineLimit: 0, modulePreload: false },
});
