package io.dorisgraph.internal.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class AttributesTest {
  static Stream<Arguments> values() {
    return Stream.of(
            null,
            true,
            (byte) 1,
            (short) 2,
            3,
            4L,
            Long.MIN_VALUE,
            0.1f,
            1.0,
            1e300,
            Double.MIN_VALUE,
            -0.0,
            Double.NaN,
            Float.NEGATIVE_INFINITY,
            BigInteger.TEN.pow(30),
            new BigDecimal("1.50"),
            "",
            "7",
            "a\0\"\n\uD83D\uDE00",
            'c',
            UUID.randomUUID(),
            OffsetDateTime.parse("2024-02-29T23:30:00.000000001-05:00"),
            OffsetDateTime.MAX,
            Date.from(Instant.EPOCH),
            Instant.EPOCH,
            LocalDate.EPOCH,
            LocalTime.NOON,
            LocalDateTime.MIN,
            ZonedDateTime.parse("2024-01-01T00:00+01:00[Europe/Paris]"),
            Duration.ofNanos(5),
            Period.ofDays(3),
            ByteBuffer.wrap(new byte[] {1, -1}),
            List.of(),
            Arrays.asList(1, null, "x", List.of(2.5)),
            List.of(1L),
            Collections.nCopies(16, 0.1f),
            Stream.concat(
                    Stream.of(Double.NaN, -0.0, Double.MIN_VALUE),
                    Collections.nCopies(16, 0.1).stream())
                .toList(),
            Stream.concat(Stream.of(0.1f), Collections.nCopies(16, 0.1).stream()).toList(),
            Set.of(1, "1"),
            Map.of(1, Map.of("a.b", Set.of(2f))))
        .map(value -> Arguments.of(new Object[] {value}));
  }

  @ParameterizedTest
  @MethodSource("values")
  void keepsAValueWithItsType(Object value) {
    assertThat(storedAndRead(one("k", value)).get("k")).containsExactly(StoredProperty.of(value));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"name", "a.b", "50%", "a/b~", "quote\"", "back\\slash", "new\nline", "größe"})
  void keepsAKeyOfAnyLength(String key) {
    assertThat(storedAndRead(one(key, 1)).asMap()).containsOnlyKeys(key);
    assertThat(storedAndRead(one(key.repeat(300), 1)).asMap()).containsOnlyKeys(key.repeat(300));
    assertThat(Keys.stored(key.repeat(300)))
        .hasSizeLessThan(Texts.MAX_NAME_BYTES)
        .doesNotContain(".");
  }

  @Test
  void keepsMultiAndMetaProperties() {
    List<StoredProperty> homes =
        List.of(
            StoredProperty.of("Oslo").withMeta("since".repeat(20_000), 1999L),
            new StoredProperty("Riga", "second", Map.of()));
    Attributes attributes = Attributes.NONE.with("home", homes);

    assertThat(storedAndRead(attributes).get("home")).isEqualTo(homes);
    assertThat(attributes.document().plain()).isEqualTo("{\"home\":[\"Oslo\",\"Riga\"]}");
  }

  @Test
  void writesAnExactEntryOnlyWherePlainJsonLosesSomething() {
    assertThat(one("age", 29).document()).isEqualTo(new Document("{\"age\":29}", null, null, null));
    assertThat(one("age", 29L).document())
        .isEqualTo(
            new Document(
                "{\"age\":29}", "{\"age\":{\"type\":\"long\",\"value\":\"29\"}}", null, null));
  }

  @Test
  void readsAnArrayOrAnObjectOfPlainJsonAsOneValue() {
    Attributes foreign =
        Attributes.stored("{\"tags\":[1,\"a\"],\"size\":{\"w\":2.5}}", null, null, true);

    assertThat(foreign.get("tags")).containsExactly(StoredProperty.of(List.of(1, "a")));
    assertThat(foreign.get("size")).containsExactly(StoredProperty.of(Map.of("w", 2.5)));
  }

  @Test
  void refusesWhatCannotBeStored() {
    List<Object> endless = new ArrayList<>();
    endless.add(endless);

    assertThat(Values.isSupported(List.of(new Object()))).isFalse();
    assertThatThrownBy(() -> Values.isSupported(endless)).hasMessageStartingWith("LIMIT_EXCEEDED");
    assertThatThrownBy(() -> Values.copy("half \uD83D")).hasMessageStartingWith("INVALID_ARGUMENT");
    assertThatThrownBy(() -> one("k", "x".repeat(Document.MAX_LENGTH)).document())
        .hasMessageStartingWith("LIMIT_EXCEEDED");
  }

  private static Attributes one(String key, Object value) {
    return Attributes.NONE.with(key, List.of(StoredProperty.of(value)));
  }

  private static Attributes storedAndRead(Attributes attributes) {
    return Attributes.stored(
        attributes.document().plain(),
        attributes.document().exact(),
        attributes.document().vectors(),
        true);
  }
}
