package io.dorisgraph.internal.cli;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.internal.server.request.Request;
import io.dorisgraph.internal.settings.MemoryBudget;
import io.dorisgraph.server.DorisGraphServer;
import java.io.PrintWriter;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.configuration2.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "serve",
    description = "Serve the graphs to drivers, HTTP clients and browsers, until stopped.",
    footer = {
      "  dorisgraph serve --data graph --port 8182",
      "  dorisgraph serve --sample air-routes",
      "  dorisgraph serve --host 0.0.0.0 --users users.json"
    })
final class ServeCommand extends GraphCommand {
  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "The port (default: 8182); 0 picks a free one.")
  @Nullable Integer port;

  @Option(
      names = "--flight-port",
      paramLabel = "PORT",
      description = "Also serve Arrow Flight, on this port; 0 picks a free one.")
  @Nullable Integer flightPort;

  @Option(
      names = "--bolt-port",
      paramLabel = "PORT",
      description =
          "Also serve Bolt, for Neo4j's drivers, on this port, such as 7687; 0 picks a free one.")
  @Nullable Integer boltPort;

  @Option(
      names = "--host",
      paramLabel = "HOST",
      description = "The address to listen on (default: 127.0.0.1).")
  @Nullable String host;

  @Option(
      names = "--users",
      paramLabel = "FILE",
      description = "Let in only the users that 'user add' has put in this file.")
  @Nullable String users;

  @Option(
      names = "--allow-anonymous",
      description = "Serve beyond loopback without --users: anyone may read and write.")
  @Nullable Boolean allowAnonymous;

  @Option(
      names = "--allow-origin",
      paramLabel = "ORIGIN",
      description = "Let the web pages of this origin use the server. Can be repeated.")
  @Nullable List<String> allowedOrigins;

  @Option(
      names = "--sample",
      paramLabel = "NAME",
      description = "Serve a temporary copy of: ${COMPLETION-CANDIDATES}.")
  @Nullable Sample sample;

  @Mixin MappingOption mapping = new MappingOption();

  @Override
  void run(PrintWriter out, PrintWriter err) throws InterruptedException {
    Map<String, Object> settings = options.serverSettings();
    Optional.ofNullable(port).ifPresent(given -> settings.put("port", given));
    Optional.ofNullable(flightPort).ifPresent(given -> settings.put("flightPort", given));
    Optional.ofNullable(boltPort).ifPresent(given -> settings.put("boltPort", given));
    Optional.ofNullable(host).ifPresent(given -> settings.put("host", given));
    Optional.ofNullable(users).ifPresent(given -> settings.put("users", given));
    Optional.ofNullable(allowAnonymous).ifPresent(given -> settings.put("allowAnonymous", given));
    Optional.ofNullable(allowedOrigins).ifPresent(given -> settings.put("allowedOrigins", given));
    Map<String, DorisGraph> graphs =
        sample == null ? openAll() : Map.of(Request.DEFAULT_SOURCE, sample.open(err));
    Shutdown.check();
    // The server stops itself, and closes the graphs, when the process is told to end.
    Shutdown.atOnce();
    DorisGraphServer server = DorisGraphServer.start(graphs, settings);
    URI uri = server.uri();
    OutOfMemoryExit exit = OutOfMemoryExit.install();
    out.printf(
        "Serving Gremlin at %s and %s. Stop with Ctrl-C.%n",
        uri, uri.toString().replaceFirst("ws", "http"));
    out.println("The workbench is at " + uri.resolve("/ui/").toString().replaceFirst("ws", "http"));
    server.flightUri().ifPresent(flight -> out.println("Arrow Flight is at " + flight));
    server.boltUri().ifPresent(bolt -> out.println("Bolt is at " + bolt));
    if (!graphs.keySet().equals(Set.of(Request.DEFAULT_SOURCE))) {
      out.println("Traversal sources: " + String.join(", ", graphs.keySet()));
    }
    exit.watch();
  }

  private Map<String, DorisGraph> openAll() {
    Map<String, Configuration> all = options.servedGraphs();
    Map<String, DorisGraph> graphs = new LinkedHashMap<>();
    try {
      all.forEach(
          (name, settings) -> {
            if (!settings.containsKey(DorisGraph.CACHE_MEGABYTES)) {
              settings.setProperty(
                  DorisGraph.CACHE_MEGABYTES, MemoryBudget.DEFAULT_MEGABYTES / all.size());
            }
            graphs.put(name, DorisGraph.open(settings));
          });
      return graphs;
    } catch (RuntimeException e) {
      graphs.values().forEach(DorisGraph::close);
      throw e;
    }
  }
}
