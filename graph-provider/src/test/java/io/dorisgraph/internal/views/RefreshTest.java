package io.dorisgraph.internal.views;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RefreshTest {
  @ParameterizedTest
  @CsvSource({
    "MANUAL,manual",
    "on_commit,commit",
    "5m,every 5m",
    "Every 5 Minutes,every 5m",
    "PT30S,every 30s",
    "every hour,every 1h",
    "P1D,every 1d"
  })
  void readsTheUsualSpellingsAndItsOwn(String given, String text) {
    assertThat(Refresh.parse(given).text()).isEqualTo(text);
    assertThat(Refresh.parse(text)).isEqualTo(Refresh.parse(given));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "5", "0s", "-5m", "P1M", "every 2 months", "1.5h"})
  void refusesWhatIsUnclear(String given) {
    assertThat(Refresh.parse(given)).isNull();
  }
}
