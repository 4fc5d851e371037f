package io.dorisgraph.internal.layout.doris;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.sql.connection.Backoff;
import io.dorisgraph.internal.sql.connection.Engine;
import io.dorisgraph.internal.sql.connection.Failures;
import io.dorisgraph.internal.sql.connection.Fault;
import io.dorisgraph.internal.sql.connection.doris.DorisCluster;
import io.dorisgraph.internal.sql.connection.doris.DorisUrl;
import io.dorisgraph.internal.value.Texts;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.hc.client5.http.ConnectTimeoutException;
import org.apache.hc.client5.http.classic.methods.HttpPut;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** Loads JSON lines into one table over HTTP, all or nothing and at most once. */
public final class StreamLoad {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(4);
  private static final Duration LOAD_TIMEOUT = Duration.ofMinutes(10);
  private static final ImmutableSet<Integer> REDIRECTS = ImmutableSet.of(301, 302, 307, 308);
  private static final int MAX_REDIRECTS = 3;

  /** What a proxy says while the node behind it is away. */
  private static final ImmutableSet<Integer> GATEWAY_FAULTS = ImmutableSet.of(502, 503, 504);

  private static final String TLS_ADVICE =
      "set loadUrl in the URL to an https proxy before the back ends, or loadSslMode=DISABLED to allow plain HTTP";
  private static final int UNAUTHORIZED = 401;
  private static final JsonMapper JSON = new JsonMapper();

  private final DorisUrl url;
  private final Engine engine;
  private final String authorization;
  private final boolean allowsPlain;

  /** Until an address has answered, silence more likely means a wrong one than a failover. */
  private volatile boolean hasAnswered;

  public StreamLoad(DorisCluster cluster) {
    this.url = cluster.url();
    this.engine = cluster.engine();
    this.allowsPlain = url.demandedLoadTls().isEmpty();
    this.authorization =
        "Basic "
            + Base64.getEncoder()
                .encodeToString((url.user() + ":" + cluster.password().get()).getBytes(UTF_8));
  }

  /** Returns once the rows are committed. They may take a moment longer to be visible. */
  public void load(String table, byte[] jsonLines) {
    LoadLabel label = new LoadLabel();
    List<URI> addresses = url.loadAddresses();
    Supplier<Backoff> backoff = Suppliers.memoize(engine::backoff);
    int unreachable = 0;
    int failedHandshakes = 0;
    for (int attempt = 0; ; attempt++) {
      URI address =
          addresses
              .get(attempt % addresses.size())
              .resolve("/api/" + url.database() + "/" + table + "/_stream_load");
      String problem;
      try {
        Optional<String> passing = send(address, label, jsonLines);
        if (passing.isEmpty()) {
          return;
        }
        problem = passing.get();
      } catch (ConnectException | ConnectTimeoutException | UnknownHostException e) {
        problem =
            "nothing answers at "
                + address.getAuthority()
                + ", or at the back end that it redirects to; set httpPort or loadUrl in the URL";
        unreachable++;
      } catch (LoadTls.HandshakeFailed e) {
        problem =
            "TLS with %s failed (%s); check its certificate, or %s"
                .formatted(
                    e.getMessage(), Failures.firstLine(Throwables.getRootCause(e)), TLS_ADVICE);
        if (++failedHandshakes >= 2 * addresses.size()) {
          throw unavailable("Stream Load failed: " + problem);
        }
      } catch (IOException e) {
        problem = "the connection to " + address.getAuthority() + " was lost";
      }
      if (engine.isClosed()) {
        throw Failures.closed();
      } else if ((!hasAnswered && unreachable >= 2 * addresses.size())
          || !backoff.get().pauseUnlessCancelled()) {
        throw unavailable("Stream Load failed: " + problem);
      }
    }
  }

  private record Reply(int status, String body, @Nullable String location) {}

  /** A front end answers Expect with a redirect to a back end, before the body is sent. */
  private Optional<String> send(URI address, LoadLabel label, byte[] body) throws IOException {
    ConnectionConfig timeouts =
        ConnectionConfig.custom()
            .setConnectTimeout(Timeout.of(CONNECT_TIMEOUT))
            .setSocketTimeout(Timeout.of(LOAD_TIMEOUT))
            .build();
    try (CloseableHttpClient client =
        HttpClients.custom()
            .setConnectionManager(
                PoolingHttpClientConnectionManagerBuilder.create()
                    .setDefaultConnectionConfig(timeouts)
                    .setTlsSocketStrategy(new LoadTls(url))
                    .build())
            .setDefaultRequestConfig(
                RequestConfig.custom()
                    .setExpectContinueEnabled(true)
                    .setProtocolUpgradeEnabled(false)
                    .build())
            .disableRedirectHandling()
            .disableAutomaticRetries()
            .build()) {
      URI target = address;
      Reply reply = put(client, target, label, body);
      hasAnswered = true;
      for (int hop = 0;
          hop < MAX_REDIRECTS && REDIRECTS.contains(reply.status()) && reply.location() != null;
          hop++) {
        // The location holds the password, so that is cut out before any message can show it.
        target = target.resolve(reply.location().replaceFirst("//.*@", "//"));
        try {
          reply = put(client, target, label, body);
        } catch (IOException e) {
          label.noteNoReply(target);
          throw e;
        }
      }
      return judge(reply.status(), reply.body(), label);
    }
  }

  private Reply put(CloseableHttpClient client, URI address, LoadLabel label, byte[] body)
      throws IOException {
    if (!allowsPlain && !isSecure(address)) {
      throw unavailable(
          "Stream Load must use TLS, but leads to http://%s, to which nothing was sent; %s"
              .formatted(address.getAuthority(), TLS_ADVICE));
    }
    HttpPut request = new HttpPut(address);
    request.setEntity(new ByteArrayEntity(body, ContentType.APPLICATION_JSON));
    ImmutableMap.of(
            "Authorization",
            authorization,
            "label",
            label.text(),
            "format",
            "json",
            "read_json_by_line",
            "true",
            "strict_mode",
            "true")
        .forEach(request::addHeader);
    return engine.canceller().during(request::cancel, () -> exchange(client, request));
  }

  private static Reply exchange(CloseableHttpClient client, HttpPut request) throws IOException {
    return client.execute(
        request,
        response ->
            new Reply(
                response.getCode(),
                response.getEntity() == null
                    ? ""
                    : EntityUtils.toString(response.getEntity(), UTF_8),
                response.containsHeader("Location")
                    ? response.getFirstHeader("Location").getValue()
                    : null));
  }

  /** Empty if the rows are in, or else the trouble, if it may pass. */
  private Optional<String> judge(int statusCode, String body, LoadLabel label) {
    JsonNode reply;
    try {
      reply = JSON.readTree(body);
    } catch (JsonProcessingException e) {
      reply = MissingNode.getInstance();
    }
    String message =
        reply.path("Message").asText(reply.path("msg").asText("HTTP status " + statusCode));
    switch (reply.path("Status").asText()) {
      case "Success", "Publish Timeout" -> {
        return Optional.empty();
      }
      case "Label Already Exists" -> {
        if (reply.path("ExistingJobStatus").asText().equals("FINISHED")) {
          return Optional.empty();
        }
        label.noteRunning();
        return Optional.of("an earlier attempt is still running");
      }
      default -> {
        if (Fault.ofMessage(message).isPassing() || GATEWAY_FAULTS.contains(statusCode)) {
          return Optional.of(message);
        } else if (statusCode == UNAUTHORIZED
            || message.equals("Unauthorized")
            || Fault.ofMessage(message) == Fault.DENIED) {
          throw new DorisGraphException(
              ErrorCode.FORBIDDEN,
              "Doris refused Stream Load to the user "
                  + Texts.quote(url.user())
                  + "; grant LOAD_PRIV on the database");
        }
        throw new DorisGraphException(
            message.contains("MEM_LIMIT_EXCEEDED")
                ? ErrorCode.LIMIT_EXCEEDED
                : ErrorCode.ENGINE_ERROR,
            "Stream Load failed: "
                + message
                + (reply.has("ErrorURL") ? "; see " + reply.path("ErrorURL").asText() : ""));
      }
    }
  }

  private static boolean isSecure(URI address) {
    return "https".equalsIgnoreCase(address.getScheme());
  }

  private static DorisGraphException unavailable(String detail) {
    return new DorisGraphException(ErrorCode.ENGINE_UNAVAILABLE, detail);
  }
}
