"""Files as people save them: text, subtitles, tables and pairs. No torch."""
