package io.dorisgraph.internal.server.request;

import io.dorisgraph.internal.server.drivers.ClientVersion;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;
import org.jspecify.annotations.Nullable;

/**
 * A message as a transport hands it over, not yet checked.
 *
 * @param bytes its size as it was sent
 * @param report what is wanted in place of its results, if anything
 */
public record Submission(
    RequestMessage message, int bytes, ClientVersion generation, @Nullable Report report) {}
