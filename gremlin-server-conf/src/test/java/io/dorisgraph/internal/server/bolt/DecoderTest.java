package io.dorisgraph.internal.server.bolt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Maps;
import io.dorisgraph.error.DorisGraphException;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.CorruptedFrameException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * What a client sends may be anything. {@code -Ddorisgraph.fuzz.rounds} makes the random tests
 * longer.
 */
class DecoderTest {
  private static final int ROUNDS = Integer.getInteger("dorisgraph.fuzz.rounds", 20_000);
  private static final int MAX_NESTING = 16;
  private static final String HANDSHAKE = "6060B017 000001FF 00080805 00020404 00000003";

  private final Random random = new Random(Long.getLong("dorisgraph.fuzz.seed", 1));

  @Test
  void whatIsWrittenIsReadBack() {
    for (int round = 0; round < ROUNDS / 10; round++) {
      Structure message = Structure.of(0x10, value(0), value(0));
      assertThat(PackStream.readMessage(bytes(message), MAX_NESTING)).isEqualTo(message);
    }
  }

  @Test
  void aDamagedMessageIsReadOrRefusedWithACode() {
    int refused = 0;
    for (int round = 0; round < ROUNDS; round++) {
      byte[] bytes = bytes(Structure.of(0x10, value(0)));
      for (int damage = random.nextInt(3); damage >= 0; damage--) {
        bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
      }
      try {
        PackStream.readMessage(
                random.nextInt(5) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes,
                MAX_NESTING)
            .fields()
            .forEach(BoltValues::ofParameter);
      } catch (DorisGraphException expected) {
        refused++;
      }
    }
    assertThat(refused).isBetween(ROUNDS / 10, ROUNDS * 9 / 10);
  }

  @Test
  void noSizeOrDepthIsBelieved() {
    for (String message :
        List.of(
            "B110 D67FFFFFFF",
            "B110 D2FFFFFFFF",
            "B110 CE7FFFFFFF",
            "B110 DA7FFFFFFF",
            "B110 A10101",
            "B110 81FF",
            "B010 00",
            "B110 CF00")) {
      assertThatThrownBy(() -> PackStream.readMessage(hex(message), MAX_NESTING))
          .as(message)
          .hasMessageStartingWith("INVALID_INPUT");
    }
    assertThatThrownBy(
            () -> PackStream.readMessage(hex("B110" + "91".repeat(1_000_000) + "00"), MAX_NESTING))
        .hasMessageContaining("maxNesting");
    assertThatThrownBy(
            () ->
                PackStream.readMessage(hex("B110 D600200000" + "01".repeat(1 << 21)), MAX_NESTING))
        .hasMessageContaining("2000000 values");
  }

  @Test
  void chunksMayBeCutAnywhereAndALongMessageIsNotKept() {
    EmbeddedChannel channel = new EmbeddedChannel(new Framing());
    for (byte each : hex(HANDSHAKE + "0000 0001 B0 0001 0F 0000")) {
      channel.writeInbound(Unpooled.wrappedBuffer(new byte[] {each}));
    }
    assertThat(ByteBufUtil.getBytes(channel.readOutbound())).isEqualTo(hex("00000405"));
    assertThat(channel.<byte[]>readInbound()).isEqualTo(hex("B00F"));

    channel.writeInbound(
        Unpooled.wrappedBuffer(Framing.chunked(Unpooled.wrappedBuffer(new byte[1 << 20]))));
    assertThat(channel.<Object>readInbound()).isInstanceOf(Framing.TooLong.class);
  }

  @Test
  void anOldVersionOrAnotherProtocolIsTurnedAway() {
    EmbeddedChannel old = new EmbeddedChannel(new Framing());
    old.writeInbound(Unpooled.wrappedBuffer(hex("6060B017 00020404 00000003 00000000 00000000")));
    assertThat(ByteBufUtil.getBytes(old.readOutbound())).isEqualTo(new byte[4]);
    assertThat(old.isOpen()).isFalse();
    assertThatThrownBy(
            () ->
                new EmbeddedChannel(new Framing())
                    .writeInbound(Unpooled.copiedBuffer("GET / HTTP/1.1", UTF_8)))
        .isInstanceOf(CorruptedFrameException.class);
  }

  private Object value(int depth) {
    int size =
        random.nextInt(8) == 0 ? random.nextInt(1 + (300 >> (3 * depth))) : random.nextInt(4);
    return switch (random.nextInt(depth < 3 ? 9 : 6)) {
      case 0 -> null;
      case 1 -> random.nextBoolean();
      case 2 -> random.nextLong() >> random.nextInt(Long.SIZE);
      case 3 -> random.nextGaussian();
      case 4 -> "aé😀".repeat(size);
      case 5 -> ByteBuffer.wrap(new byte[size]);
      case 6 -> IntStream.range(0, size).mapToObj(i -> value(depth + 1)).toList();
      case 7 ->
          new HashMap<>(
              Maps.asMap(
                  Set.copyOf(IntStream.range(0, size).mapToObj(Integer::toString).toList()),
                  key -> value(depth + 1)));
      default ->
          new Structure(
              "DTtIidE".charAt(random.nextInt(7)),
              random.longs(4).mapToObj(each -> each >> random.nextInt(Long.SIZE)).toList());
    };
  }

  private static byte[] bytes(Structure message) {
    ByteBuf out = Unpooled.buffer();
    PackStream.write(message, out);
    return ByteBufUtil.getBytes(out);
  }

  private static byte[] hex(String text) {
    return HexFormat.of().parseHex(text.replace(" ", ""));
  }
}
