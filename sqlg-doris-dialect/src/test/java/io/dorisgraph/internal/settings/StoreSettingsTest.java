package io.dorisgraph.internal.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.configuration2.MapConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoreSettingsTest {
  @ParameterizedTest
  @CsvSource({
    "dorisgraph.dta, dorisgraph.data",
    "dorisgraph.cache.ttl, dorisgraph.cacheTtlSeconds",
    "dorisgraph.password_file, dorisgraph.passwordFile",
    "dorisgraph.worldRequired, dorisgraph.world.required",
    "DorisGraph.url, dorisgraph.url",
    "dorisgrpah.data, dorisgraph.data",
    "doris.graph.world, dorisgraph.world"
  })
  void aMistypedKeyGetsTheNearest(String key, String meant) {
    assertThatThrownBy(() -> StoreSettings.of(new MapConfiguration(Map.of(key, "x"))))
        .hasMessage("INVALID_ARGUMENT: there is no setting '%s'; the nearest is '%s'", key, meant);
  }

  @Test
  void theKeysOfOtherCodeAreLeftAlone() {
    Map<String, String> keys =
        Map.of("gremlin.graph", "x", "jdbc.url", "x", "doris.url", "x", "dorisgraph.data", "here");

    assertThat(StoreSettings.of(new MapConfiguration(keys)).folder()).isEqualTo(Path.of("here"));
  }
}
