export interface NetworkSettings {
  readonly packageIndex: string;
  readonly proxy: string;
  readonly noProxy: readonly string[];
}

/**
 * The variables that pip and uv run with. They read their own configuration and the usual proxy variables; this adds
 * what only the editor knows. Addresses may hold passwords, so they never go on a command line.
 */
export function installerVariables(inherited: NodeJS.ProcessEnv, settings: NetworkSettings): NodeJS.ProcessEnv {
  const env = { ...inherited, ...proxyVariables(settings) };
  const index = settings.packageIndex || env.PIP_INDEX_URL || env.UV_DEFAULT_INDEX || env.UV_INDEX_URL;
  if (index) env.PIP_INDEX_URL = index;
  return env;
}

export function proxyVariables(settings: NetworkSettings): NodeJS.ProcessEnv {
  const env: NodeJS.ProcessEnv = {};
  if (settings.proxy) {
    for (const name of ["HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"]) env[name] = settings.proxy;
  }
  if (settings.noProxy.length > 0) env.NO_PROXY = env.no_proxy = settings.noProxy.join(",");
  return env;
}
