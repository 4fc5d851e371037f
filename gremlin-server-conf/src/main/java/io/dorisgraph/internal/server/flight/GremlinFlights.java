package io.dorisgraph.internal.server.flight;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.collect.ImmutableSet;
import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.server.access.Identity;
import io.dorisgraph.internal.server.access.Logins;
import io.dorisgraph.internal.server.drivers.ClientVersion;
import io.dorisgraph.internal.server.request.Client;
import io.dorisgraph.internal.server.request.Dispatcher;
import io.dorisgraph.internal.server.request.Failure;
import io.dorisgraph.internal.server.request.Request;
import io.dorisgraph.internal.server.request.Submission;
import io.dorisgraph.internal.server.settings.ServerSettings;
import io.dorisgraph.internal.settings.SettingsReader;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.arrow.flight.CallStatus;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.NoOpFlightProducer;
import org.apache.arrow.flight.Ticket;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.message.RequestMessage;

/** Runs the traversal in a ticket: a script, or a JSON object as HTTP takes it. */
final class GremlinFlights extends NoOpFlightProducer {
  private static final JsonMapper JSON =
      JsonMapper.builder().enable(DeserializationFeature.USE_LONG_FOR_INTS).build();
  private static final ImmutableSet<String> FIELDS =
      ImmutableSet.of(
          Tokens.ARGS_GREMLIN,
          Tokens.ARGS_BINDINGS,
          Tokens.ARGS_ALIASES,
          Tokens.ARGS_LANGUAGE,
          Request.NAME);

  private final Dispatcher dispatcher;
  private final Logins logins;
  private final BearerTokens tokens;
  private final BufferAllocator memory;
  private final ServerSettings settings;

  GremlinFlights(
      Dispatcher dispatcher,
      Logins logins,
      BearerTokens tokens,
      BufferAllocator memory,
      ServerSettings settings) {
    this.dispatcher = dispatcher;
    this.logins = logins;
    this.tokens = tokens;
    this.memory = memory;
    this.settings = settings;
  }

  /** It runs nothing, so it cannot know the columns. The command is its own ticket. */
  @Override
  public FlightInfo getFlightInfo(CallContext context, FlightDescriptor descriptor) {
    if (!descriptor.isCommand()) {
      throw CallStatus.INVALID_ARGUMENT
          .withDescription("INVALID_ARGUMENT: give a traversal as the descriptor's command")
          .toRuntimeException();
    }
    return new FlightInfo(
        new Schema(List.of()),
        descriptor,
        List.of(new org.apache.arrow.flight.FlightEndpoint(new Ticket(descriptor.getCommand()))),
        -1,
        -1);
  }

  @Override
  public void getStream(CallContext context, Ticket ticket, ServerStreamListener stream) {
    Optional<Identity> identity = tokens.identity(context.peerIdentity());
    Client client = dispatcher.connect();
    FlightReply reply =
        new FlightReply(
            stream, client, memory, dispatcher.blockingTasks(), settings.maxResultBytes());
    // A user's roles may take a while to read, and gRPC delivers a cancel only once this has
    // returned.
    dispatcher
        .blockingTasks()
        .execute(
            () -> {
              try {
                identity.ifPresent(
                    user -> {
                      client.logIn(user::roles);
                      reply.whenOver(logins.watch(user, client::close));
                    });
                RequestMessage message = read(ticket.getBytes());
                dispatcher.submit(
                    client,
                    new Submission(
                        message, ticket.getBytes().length, ClientVersion.ofRequest(""), null),
                    () ->
                        new Author(
                            identity.map(Identity::user).orElse(null),
                            message.getRequestId().toString()),
                    reply);
              } catch (RuntimeException e) {
                reply.fail(Failure.of(e));
              }
            });
  }

  private static RequestMessage read(byte[] ticket) {
    String text = new String(ticket, UTF_8);
    RequestMessage.Builder message = RequestMessage.build(Tokens.OPS_EVAL);
    if (!text.stripLeading().startsWith("{")) {
      return message.addArg(Tokens.ARGS_GREMLIN, text).create();
    }
    try {
      Map<?, ?> fields = JSON.readValue(text, Map.class);
      fields.forEach(
          (name, value) -> {
            if (!FIELDS.contains(name)) {
              throw SettingsReader.unknown("a ticket", name.toString(), FIELDS);
            }
            message.addArg(name.toString(), value);
          });
      return message.create();
    } catch (JsonProcessingException e) {
      throw Failure.unreadable(
          e, "the ticket is not valid JSON; send a script, or {\"gremlin\": \"g.V().count()\"}");
    }
  }
}
