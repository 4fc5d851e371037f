package io.dorisgraph.standin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.json.JsonMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.dorisgraph.standin.sql.Cluster;
import io.dorisgraph.standin.sql.Cluster.Mishap;
import io.dorisgraph.standin.sql.Database;
import io.dorisgraph.standin.sql.Refusal;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Stream Load: a front end's HTTP port that redirects (fe/.../httpv2/rest/LoadAction.java), and a
 * back end's that loads (docs/data-operate/import/import-way/stream-load-manual.md).
 */
final class LoadPorts implements AutoCloseable {
  private static final Pattern PATH = Pattern.compile("/api/([^/]+)/([^/]+)/_stream_load");
  private static final JsonMapper JSON = new JsonMapper();

  private final Cluster cluster;
  private final HttpServer frontEnd =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  private final HttpServer backEnd =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

  LoadPorts(Cluster cluster) throws IOException {
    this.cluster = cluster;
    frontEnd.createContext("/", this::redirect);
    backEnd.createContext("/", this::load);
    frontEnd.start();
    backEnd.start();
  }

  int port() {
    return frontEnd.getAddress().getPort();
  }

  @Override
  public void close() {
    frontEnd.stop(0);
    backEnd.stop(0);
  }

  private void redirect(HttpExchange exchange) throws IOException {
    exchange.getRequestBody().readAllBytes();
    Optional<Cluster.User> user = user(exchange);
    if (user.isEmpty()) {
      // With status 200 (fe/.../httpv2/exception/RestApiExceptionHandler.java).
      reply(exchange, Map.of("msg", "Unauthorized", "code", 401));
    } else if (!"100-continue".equalsIgnoreCase(exchange.getRequestHeaders().getFirst("Expect"))) {
      reply(exchange, Map.of("status", "FAILED", "msg", "There is no 100-continue header"));
    } else {
      // The location has the password in it (fe/.../httpv2/rest/RestBaseController.java).
      exchange
          .getResponseHeaders()
          .set(
              "Location",
              "http://%s:%s@127.0.0.1:%s%s"
                  .formatted(
                      user.get().name(),
                      user.get().password(),
                      backEnd.getAddress().getPort(),
                      exchange.getRequestURI()));
      exchange.sendResponseHeaders(307, -1);
      exchange.close();
    }
  }

  private void load(HttpExchange exchange) throws IOException {
    byte[] body = exchange.getRequestBody().readAllBytes();
    try {
      Map<String, Object> status = load(exchange, body);
      if (cluster.strikes(Mishap.LOAD_REPLY_LOST)) {
        exchange.close();
      } else {
        reply(exchange, status);
      }
    } catch (Refusal | SQLException e) {
      reply(exchange, Map.of("Status", "Fail", "Message", String.valueOf(e.getMessage())));
    }
  }

  private Map<String, Object> load(HttpExchange exchange, byte[] body)
      throws IOException, SQLException {
    Matcher path = PATH.matcher(exchange.getRequestURI().getPath());
    com.sun.net.httpserver.Headers headers = exchange.getRequestHeaders();
    if (!path.matches()
        || !exchange.getRequestMethod().equals("PUT")
        || !"json".equals(headers.getFirst("format"))
        || !"true".equals(headers.getFirst("read_json_by_line"))) {
      throw new Refusal("only a PUT of JSON lines is understood");
    }
    user(exchange).orElseThrow(() -> new Refusal("Access denied")).require("LOAD", path.group(2));
    if (cluster.strikes(Mishap.TOO_MANY_VERSIONS)) {
      throw new Refusal(
          "[E-235]failed to init rowset builder. version count: 2001, exceed limit: 2000");
    }
    Database database = cluster.database(path.group(1));
    String label = requireNonNullElse(headers.getFirst("label"), UUID.randomUUID().toString());
    Optional<String> state = database.claim(label);
    if (state.isPresent()) {
      return Map.of(
          "Status",
          "Label Already Exists",
          "ExistingJobStatus",
          state.get().equals("PREPARE") ? "RUNNING" : "FINISHED");
    }
    Path file = Files.write(Files.createTempFile("standin", ".jsonl"), body);
    try (Connection connection = database.connect()) {
      List<String> columns = JSON.readTree(body).propertyStream().map(Map.Entry::getKey).toList();
      String types =
          columns.stream().map(column -> '"' + column + "\": 'VARCHAR'").collect(joining(", "));
      Database.Insertion rows =
          database.prepare(
              connection,
              path.group(2),
              columns,
              "SELECT * FROM read_json('%s', format = 'newline_delimited', columns = {%s})"
                  .formatted(file, types));
      boolean late = cluster.strikes(Mishap.LOAD_PUBLISH_TIMEOUT);
      cluster.loads.incrementAndGet();
      cluster.commit(database, label, List.of(rows), late);
      return Map.of(
          "Status",
          late ? "Publish Timeout" : "Success",
          "Label",
          label,
          "NumberLoadedRows",
          rows.count());
    } catch (Refusal | SQLException e) {
      database.setState(label, null);
      throw e;
    } finally {
      Files.delete(file);
    }
  }

  private Optional<Cluster.User> user(HttpExchange exchange) {
    String given = exchange.getRequestHeaders().getFirst("Authorization");
    return cluster.users.values().stream()
        .filter(
            user ->
                ("Basic "
                        + Base64.getEncoder()
                            .encodeToString((user.name() + ":" + user.password()).getBytes(UTF_8)))
                    .equals(given))
        .findFirst();
  }

  private static void reply(HttpExchange exchange, Map<String, Object> status) throws IOException {
    byte[] body = JSON.writeValueAsBytes(status);
    exchange.sendResponseHeaders(200, body.length);
    exchange.getResponseBody().write(body);
    exchange.close();
  }
}
