package io.dorisgraph.internal.server.request;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterables;
import io.dorisgraph.internal.context.Trace;
import io.dorisgraph.internal.control.RunningQuery;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs each request that takes long as one line of JSON, which no text of a user can break. */
record SlowLog(long leastMillis) {
  private static final Logger LOG = LoggerFactory.getLogger("io.dorisgraph.slow");

  void note(Job job, Optional<Failure> failure) {
    RunningQuery query = job.query;
    long millis = query.age().toMillis();
    if (leastMillis == 0 || millis < leastMillis) {
      return;
    }
    ObjectNode line =
        JsonNodeFactory.instance
            .objectNode()
            .put("millis", millis)
            .put("outcome", Failure.outcome(failure))
            .put("graph", job.request.source().graph())
            .put("user", query.author().user())
            .put("traceId", query.author().traceId())
            .put("text", query.text());
    ArrayNode statements = line.putArray("statements");
    for (Trace.Entry entry :
        Iterables.concat(query.trace().entries(), query.commitTrace().entries())) {
      statements
          .addObject()
          .put("millis", TimeUnit.NANOSECONDS.toMillis(entry.nanos()))
          .put("rows", entry.rows())
          .put("sql", RunningQuery.shorten(entry.sql()));
    }
    LOG.warn("Slow query: {}", line);
  }
}
