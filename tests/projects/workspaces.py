"""Projects for tests, each as its files' texts."""

import json

TAILWIND = '@import "tailwindcss";\n'
# The example's colours, as shadcn/ui's own command writes them.
SHADCN = """\
@import "tailwindcss";
@import "tw-animate-css";
@plugin "@tailwindcss/typography";
@custom-variant dark (&:is(.dark *));

@theme inline {
  --radius-sm: calc(var(--radius) - 4px);
  --radius-md: calc(var(--radius) - 2px);
  --radius-lg: var(--radius);
  --radius-xl: calc(var(--radius) + 4px);
  --color-background: var(--background);
  --color-foreground: var(--foreground);
  --color-card: var(--card);
  --color-card-foreground: var(--card-foreground);
  --color-primary: var(--primary);
  --color-primary-foreground: var(--primary-foreground);
  --color-secondary: var(--secondary);
  --color-muted: var(--muted);
  --color-muted-foreground: var(--muted-foreground);
  --color-border: var(--border);
  --color-input: var(--input);
  --color-ring: var(--primary);
  --color-sidebar: var(--muted);
  --font-sans: var(--font-geist-sans);
}

:root {
  --radius: 0.625rem;
  --background: oklch(1 0 0);
  --foreground: #12302a;
  --card: oklch(1 0 0);
  --card-foreground: #12302a;
  --primary: oklch(51.09% 0.0861 186.39);
  --primary-foreground: oklch(0.985 0 0);
  --secondary: #f4f6f1;
  --muted: #f4f6f1;
  --muted-foreground: rgb(85 99 95);
  --border: #dfe5e0;
  --input: #dfe5e0;
}

.dark {
  --background: oklch(0.145 0 0);
  --foreground: oklch(0.985 0 0);
  --primary: oklch(0.922 0 0);
  --primary-foreground: oklch(0.205 0 0);
  --border: oklch(1 0 0 / 10%);
}

@layer base {
  * {
    @apply border-border outline-ring/50;
  }
  body {
    @apply bg-background text-foreground;
  }
}
"""
VERSION_3 = """\
@tailwind base;
@tailwind components;
@tailwind utilities;

@layer base {
  :root {
    --background: 0 0% 100%;
    --primary: 175.3 77.4% 26.1%;
    --primary-foreground: 0 0% 98%;
    --accent: 37.7 92.1% 50.2%;
    --radius: 0.5rem;
  }
}
"""
CONFIG = """\
import { writeFileSync } from "node:fs";
import type { Config } from "tailwindcss";

writeFileSync(new URL("./executed", import.meta.url), "");
const primary = { DEFAULT: "hsl(var(--primary) / <alpha-value>)", foreground: "hsl(var(--primary-foreground))" };
const config = {
  content: ["./*.html"],
  theme: {
    extend: {
      colors: { background: "hsl(var(--background))", primary, ink: process.env.INK },
      borderRadius: { lg: "var(--radius)", md: "calc(var(--radius) - 2px)" },
    },
  },
} satisfies Config;
export default config;
"""


def manifest(tailwind="^4.1.0", **more):
    return json.dumps({"devDependencies": {"tailwindcss": tailwind}, **more})


def laid_out(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder.resolve()


def with_entry(css, files=()):
    return {"package.json": manifest(), "src/app.css": css, **dict(files)}


ON_VERSION_3 = with_entry(VERSION_3, {"package.json": manifest("^3.4.0"), "tailwind.config.ts": CONFIG})
HOSTILE = """\
@import "tailwindcss" prefix(tw);

@theme {
  --color-*: initial;
  --color-brand: #e11d48;
  --color-base: #123456;
  --spacing: 0.3rem;
  --spacing-md: 1rem;
  --radius-*: initial;
  --shadow-md: 0 0 0 9px red;
  --font-sans: "Comic Neue", cursive;
  --font-weight-bold: 900;
  --text-lg: 3rem;
  --leading-title: 3;
  --breakpoint-lg: 100rem;
}

html {
  font-size: 62.5%;
}
"""
