<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.plateau.Plateau</id>
  <name>Plateau</name>
  <summary>Label the items that matter, and know when to stop</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      Plateau labels tables, texts and pictures with active learning. It shows the items worth labeling, plots
      how the model improves, says when more labels stop paying, and exports the result. Each label is on disk
      before the next item appears. No data leaves the computer unless you send it to a chat model.
    </p>
  </description>
  <launchable type="desktop-id">plateau.desktop</launchable>
  <provides>
    <binary>plateau</binary>
    <binary>plateau-cli</binary>
    <mediatype>application/x-plateau-project</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
