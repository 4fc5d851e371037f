package io.dorisgraph.internal.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Ascii;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.control.RunningQuery;
import io.dorisgraph.internal.server.request.Dispatcher;
import io.dorisgraph.internal.server.request.Failure;
import io.dorisgraph.internal.value.Texts;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** /gremlin/status, which lists and cancels queries in the form that Amazon Neptune gave it. */
public record QueryStatusRoute(Dispatcher dispatcher) {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  @SuppressWarnings("FutureReturnValueIgnored") // Each outcome goes to the client.
  void answer(FullHttpRequest request, @Nullable String user, Exchange exchange) {
    Map<String, String> parameters = parameters(request);
    // To look up a user's roles may block.
    CompletableFuture.supplyAsync(() -> status(parameters, user), dispatcher.blockingTasks())
        .thenAccept(status -> exchange.send(HttpResponseStatus.OK, Exchange.JSON, status + ""))
        .exceptionally(
            failure -> {
              exchange.fail(Failure.of(failure));
              return null;
            });
  }

  private ObjectNode status(Map<String, String> parameters, @Nullable String user) {
    List<RunningQuery> shown = dispatcher.queriesShownTo(user);
    String id = parameters.get("queryId");
    boolean cancels = isSet(parameters, "cancelQuery");
    if (id == null && cancels) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT, "cancelQuery needs the queryId of the query");
    } else if (id == null) {
      return list(shown, isSet(parameters, "includeWaiting"));
    }
    List<RunningQuery> named = shown.stream().filter(query -> query.isCalled(id, user)).toList();
    if (named.isEmpty()) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT,
          "no query that you may see has the id " + Texts.quote(id) + "; it may have ended");
    } else if (!cancels) {
      return describe(named.get(0));
    }
    DorisGraphException why =
        new DorisGraphException(
            ErrorCode.CANCELLED,
            "the request was stopped through /gremlin/status"
                + (user == null ? "" : ", by " + Texts.quote(user)));
    boolean stopped = true;
    for (RunningQuery query : named) {
      stopped &= query.cancel(why);
    }
    return JSON.objectNode()
        .put("status", "200 OK")
        .put("state", stopped ? "cancelled" : "finishing");
  }

  private static ObjectNode list(List<RunningQuery> queries, boolean includeWaiting) {
    List<RunningQuery> running = queries.stream().filter(query -> !query.isWaiting()).toList();
    ObjectNode list =
        JSON.objectNode()
            .put("acceptedQueryCount", queries.size())
            .put("runningQueryCount", running.size());
    list.putArray("queries")
        .addAll(
            (includeWaiting ? queries : running).stream().map(QueryStatusRoute::describe).toList());
    return list;
  }

  private static ObjectNode describe(RunningQuery query) {
    ObjectNode status =
        JSON.objectNode().put("queryId", query.id()).put("queryString", query.text());
    status
        .putObject("queryEvalStats")
        .put("elapsed", query.age().toMillis())
        .put("cancelled", query.reason().isPresent());
    return status;
  }

  /** Those of the address, and those of a form in the body. */
  private static Map<String, String> parameters(FullHttpRequest request) {
    Map<String, String> parameters = new HashMap<>();
    try {
      for (QueryStringDecoder part :
          List.of(
              new QueryStringDecoder(request.uri()),
              new QueryStringDecoder(request.content().toString(UTF_8), false))) {
        part.parameters().forEach((name, values) -> parameters.putIfAbsent(name, values.get(0)));
      }
    } catch (IllegalArgumentException e) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT, "the parameters are not URL-encoded; write % as %25", e);
    }
    return parameters;
  }

  /** A flag needs no value. */
  private static boolean isSet(Map<String, String> parameters, String flag) {
    return !Ascii.equalsIgnoreCase(parameters.getOrDefault(flag, "false"), "false");
  }
}
