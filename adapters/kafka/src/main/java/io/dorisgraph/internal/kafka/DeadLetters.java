package io.dorisgraph.internal.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.row.EdgeRow;
import io.dorisgraph.internal.value.Texts;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends on what cannot be taken in, with the reason. Each has arrived before its offset is stored.
 */
record DeadLetters(Outbox outbox, String topic) {
  private static final Logger LOG = LoggerFactory.getLogger(DeadLetters.class);

  /** Sends each of the messages that has been rejected since the last time, as it came. */
  void sendRejected(List<Message> batch) {
    List<ProducerRecord<byte[], byte[]>> letters = new ArrayList<>();
    for (Message message : batch) {
      message
          .takeProblem()
          .ifPresent(
              reason -> {
                ProducerRecord<byte[], byte[]> letter = letter(message.key, message.value, reason);
                note(letter.headers(), "topic", message.partition.topic());
                note(letter.headers(), "partition", message.partition.partition());
                note(letter.headers(), "offset", message.offset);
                letters.add(letter);
              });
    }
    send(letters);
  }

  /** Sends edges whose ends never came, as messages that can be taken in again. */
  void sendExpired(String world, List<EdgeRow> edges) {
    send(
        Lists.transform(
            edges,
            edge -> {
              ObjectNode row =
                  ChangeMessages.properties(edge.attributes())
                      .put("~id", edge.id())
                      .put("~label", edge.label())
                      .put("~from", edge.source().id())
                      .put("~to", edge.target().id())
                      .put("~world", world);
              String reason =
                  "%s: the edge has waited too long for one of its ends, %s and %s"
                      .formatted(
                          ErrorCode.INVALID_INPUT,
                          Texts.quote(edge.source().id()),
                          Texts.quote(edge.target().id()));
              return letter(edge.id().getBytes(UTF_8), row.toString().getBytes(UTF_8), reason);
            }));
  }

  void close() {
    outbox.reset();
  }

  private ProducerRecord<byte[], byte[]> letter(
      byte @Nullable [] key, byte @Nullable [] value, String reason) {
    boolean fits = outbox.fits(topic, key, value);
    ProducerRecord<byte[], byte[]> letter =
        new ProducerRecord<>(topic, fits ? key : null, fits ? value : null);
    note(
        letter.headers(),
        "reason",
        reason + (fits ? "" : "; the message is too large to be repeated here"));
    return letter;
  }

  private void send(List<ProducerRecord<byte[], byte[]>> letters) {
    if (letters.isEmpty()) {
      return;
    }
    try {
      letters.forEach(outbox::send);
      outbox.flush();
    } catch (RuntimeException e) {
      outbox.reset();
      throw e;
    }
    LOG.warn("Messages that could not be taken in have gone to {}: {}", topic, letters.size());
  }

  private static void note(Headers headers, String name, Object value) {
    headers.add("dorisgraph." + name, value.toString().getBytes(UTF_8));
  }
}
